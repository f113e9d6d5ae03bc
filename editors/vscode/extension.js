'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

const SETTING = 'fencelint.command';

let client;
// Restarts wait for each other, so that two servers never run at once.
let restarts = Promise.resolve();

function activate(context) {
  const outputChannel = vscode.window.createOutputChannel('Fencelint');
  const restart = () => (restarts = restarts.then(stop).then(() => start(outputChannel)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand('fencelint.restart', restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) {
        restart();
      }
    }),
  );
  restart();
}

async function start(outputChannel) {
  const words = vscode.workspace.getConfiguration().get(SETTING);
  const documentSelector = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'java' }));
  try {
    if (!Array.isArray(words) || words.length === 0) {
      throw new Error('expected a list, as in ["fencelint", "lsp"]');
    }
    const [command, ...args] = words;
    client = new LanguageClient(
      'fencelint',
      'Fencelint',
      { command, args },
      { documentSelector, outputChannel },
    );
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(
      `Fencelint is not running, so no file is checked. See the setting ${SETTING}. (${error})`,
    );
  }
}

async function stop() {
  // It rejects if the server never started or is already gone.
  await client?.dispose().catch(() => {});
  client = undefined;
}

module.exports = { activate, deactivate: () => restarts.then(stop) };
