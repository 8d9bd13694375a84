import { commands, env, type ExtensionContext, workspace } from 'vscode';
import { chooseLanguage, setLanguage } from '../../server/engine/api/base.ts';
import { whenProjectAppears } from './discovery.ts';
import { showingFailure } from './messages.ts';
import type { Services } from './services.ts';

let session: Promise<Services> | undefined;

/** Any YAML, Markdown or Python file activates the extension. Nothing more happens until there is a project. */
export function activate(context: ExtensionContext): void {
  const start = async (): Promise<void> => {
    const configured = workspace.getConfiguration('trismind').get<string>('language');
    setLanguage(chooseLanguage(configured, process.env.TRISMIND_LANG, env.language, 'en'));
    session ??= import('./session.ts').then(({ createSession }) => createSession(context));
    await (await session).server.restart();
  };
  const restart = showingFailure(start);
  const search = whenProjectAppears(() => void (session ?? restart()));
  context.subscriptions.push(
    search,
    commands.registerCommand('trismind.restartServer', restart),
    workspace.onDidChangeConfiguration((change) => {
      if (session && change.affectsConfiguration('trismind.language')) void restart();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await (await session)?.server.stop();
}
