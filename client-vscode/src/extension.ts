import { commands, env, type ExtensionContext, type Uri, window, workspace } from 'vscode';
import { chooseLanguage, setLanguage } from '../../server/engine/api/base.ts';
import { whenProjectAppears } from './discovery.ts';
import { showingFailure } from './messages.ts';
import { offerNewProject } from './offers.ts';
import type { Services } from './services.ts';

let session: Promise<Services> | undefined;

/** The extension is active in every window. No server runs until there is a project, or the user asks for one. */
export function activate(context: ExtensionContext): void {
  const start = async (): Promise<Services> => {
    const configured = workspace.getConfiguration('trismind').get<string>('language');
    setLanguage(chooseLanguage(configured, process.env.TRISMIND_LANG, env.language, 'en'));
    session ??= import('./session.ts').then(({ createSession }) => createSession(context));
    await (await session).server.restart();
    return session;
  };
  const restart = showingFailure(start);
  const started = (): Promise<Services> => session ?? start();
  const newProject = async (folder?: Uri): Promise<void> =>
    (await import('./commands/start.ts')).newProject(await started(), folder);
  context.subscriptions.push(
    whenProjectAppears(() => void (session ?? restart())),
    offerNewProject(context),
    commands.registerCommand('trismind.restartServer', restart),
    commands.registerCommand('trismind.newProject', showingFailure(newProject)),
    ...(['graph', 'prompt'] as const).map((name) =>
      window.registerWebviewPanelSerializer(`trismind.${name}`, {
        deserializeWebviewPanel: async (panel, state) => (await started())[name].restore(panel, state),
      }),
    ),
    workspace.onDidChangeConfiguration((change) => {
      if (session && change.affectsConfiguration('trismind.language')) void restart();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await (await session)?.server.stop();
}
