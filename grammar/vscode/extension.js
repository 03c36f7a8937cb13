const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("kickdoor").get("path");
  client = new LanguageClient("kickdoor", "Kickdoor", { command, args: ["lsp"] }, {
    documentSelector: [{ scheme: "file", language: "cards" }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.cards") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
