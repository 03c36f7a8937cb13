from kickdoor.cli.main import main

main()
