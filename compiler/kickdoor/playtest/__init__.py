"""Games that nobody sits at: scenarios, bots and simulations."""
