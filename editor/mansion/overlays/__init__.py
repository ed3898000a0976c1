"""The layers that can be probed, drawn over the plan or exported, and the words that explain them."""
