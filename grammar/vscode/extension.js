const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("kickdoor").get("path");
  client = new LanguageClient("kickdoor", "Kickdoor", { command, args: ["lsp"] }, {
    documentSelector: [{ scheme: "file", language: "cards" }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.cards") },
  });
  client.start().catch(async () => {
    const help = `Cannot run "${command} lsp". Install Kickdoor with the extra "editor", put the ` +
      "command's whole path in the setting kickdoor.path, and reload the window.";
    if (await window.showErrorMessage(help, "Open the setting")) {
      commands.executeCommand("workbench.action.openSettings", "kickdoor.path");
    }
  });
};

exports.deactivate = () => client?.stop();
