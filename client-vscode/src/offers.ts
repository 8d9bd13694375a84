// What the extension proposes unasked. Each is proposed once in a workspace.
import { commands, type Disposable, type ExtensionContext, type Uri, workspace } from 'vscode';
import { t } from '../../server/engine/api/base.ts';
import { ruleCodeOf } from './faults.ts';
import { tell } from './messages.ts';
import type { Projects } from './projects.ts';

function isFirstTime({ workspaceState }: ExtensionContext, key: string): boolean {
  if (workspaceState.get(key)) return false;
  void workspaceState.update(key, true);
  return true;
}

/** Hidden entries, such as `.git`, do not count. */
export async function isEmptyFolder(folder: Uri): Promise<boolean> {
  const entries = await workspace.fs.readDirectory(folder).then(undefined, () => undefined);
  return entries?.every(([name]) => name.startsWith('.')) ?? false;
}

export function offerNewProject(context: ExtensionContext): Disposable {
  const consider = async (): Promise<void> => {
    const empty = await Promise.all((workspace.workspaceFolders ?? []).map(({ uri }) => isEmptyFolder(uri)));
    await commands.executeCommand('setContext', 'trismind.hasEmptyFolder', empty.includes(true));
    // VS Code folds every view that an extension adds to the explorer.
    if (empty.includes(true) && isFirstTime(context, 'start'))
      await commands.executeCommand('trismind.start.focus', { preserveFocus: true });
  };
  void consider();
  return workspace.onDidChangeWorkspaceFolders(consider);
}

/** A key in an open file may be one that is being typed, and has its quick fix. */
export function offerAdoption(context: ExtensionContext, projects: Projects): void {
  const open = new Set(workspace.textDocuments.map(({ uri }) => String(uri)));
  for (const project of projects.all) {
    const isForeign = project.faults.all.some(
      ({ uri, diagnostic }) => ruleCodeOf(diagnostic) === 'unread-key' && !open.has(String(uri)),
    );
    if (!isForeign || !isFirstTime(context, `adopt ${project.root}`)) continue;
    tell(
      t(
        `${project.name} names resources under keys that TrisMind's extension does not read. It can learn them.`,
        `${project.name} 在 TrisMind 扩展不认识的键下引用了资源。扩展可以学习这些写法。`,
      ),
      {
        [t('Adopt This Spelling…', '采用项目的写法…')]: () =>
          commands.executeCommand('trismind.adoptWithQuestions', { project }),
      },
    );
  }
}
