import { commands, Uri, window, workspace } from 'vscode';
import { t } from '../../../server/engine/api/base.ts';
import { CONFIG_FILE } from '../../../server/engine/api/index.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import { describeTally } from '../faults.ts';
import { choose, withoutIcons } from '../messages.ts';
import { isEmptyFolder } from '../offers.ts';
import { openPlace } from '../open.ts';
import type { Services } from '../services.ts';
import { previewThenCommit, runCommand } from '../writes/commit.ts';
import { wrapped } from '../writes/preview.ts';
import { type Aim, pick, placeOf } from './ask.ts';

type Adoption = ResultOf<'adopt'>;

export async function newProject(services: Services, aim: unknown): Promise<void> {
  const example = await pick(t('New TrisMind project', '新建 TrisMind 项目'), [
    {
      label: t('Empty', '空项目'),
      description: t('One Ability with one Node', '一个 Ability 和一个 Node'),
      value: false,
    },
    {
      label: t('With the example', '示例项目'),
      description: t("A bookshop's assistant, with every kind of resource", '书店助手，包含每一类资源'),
      value: true,
    },
  ]);
  const uri = example === undefined ? undefined : aim instanceof Uri ? aim : await pickFolder(services);
  if (!uri || !(await runCommand(services, 'trismind.init', { root: String(uri), example }))) return;
  if (!workspace.getWorkspaceFolder(uri))
    return commands.executeCommand('vscode.openFolder', uri, { forceNewWindow: !!workspace.workspaceFolders });
  await commands.executeCommand('trismind.resources.focus');
  await openPlace({ uri }, { file: CONFIG_FILE }, { preview: false });
}

async function pickFolder({ projects }: Services): Promise<Uri | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  const [first] = folders;
  if (first && folders.length === 1 && (await isEmptyFolder(first.uri))) return first.uri;
  const title = t('Folder of the new project', '新项目所在的目录');
  const items = folders
    .filter(({ uri }) => !projects.locate(uri))
    .map(({ name, uri }) => ({ label: withoutIcons(name), description: withoutIcons(uri.fsPath), value: uri }));
  const other = { label: t('Another folder…', '其他目录…'), value: null };
  const chosen = items.length > 0 ? await pick<Uri | null>(title, [...items, other]) : null;
  if (chosen !== null) return chosen;
  const options = { title, defaultUri: first?.uri, canSelectFolders: true, canSelectFiles: false };
  return (await window.showOpenDialog(options))?.[0];
}

export async function adopt(services: Services, aim: Aim): Promise<void> {
  const project = (await placeOf(services, aim))?.project;
  const plan =
    project && (await runCommand<Adoption>(services, 'trismind.adopt', { root: project.root, dryRun: true }));
  if (!project || !plan) return;
  const answers: Record<string, string> = {};
  for (const [at, { id, question, example, choices }] of plan.questions.entries()) {
    if (example) await openPlace(project, example, { preserveFocus: true, preview: true });
    const items = choices.map(({ value, label }) => ({ label: withoutIcons(label), value }));
    // The last choice decides nothing, and comes first so that Enter alone does not either.
    const chosen = await choose([...items.slice(-1), ...items.slice(0, -1)], {
      title: `${at + 1}/${plan.questions.length}  ${question}`,
    });
    if (!chosen) return;
    answers[id] = chosen.value;
  }
  await previewThenCommit<Adoption>(services, 'trismind.adopt', { root: project.root, answers }, (final) => ({
    title: t("Adopt this project's spelling?", '采用此项目的写法？'),
    action: t('Adopt', '采用'),
    remarks: remarksOn(final),
  }));
}

function remarksOn({ conclusions, faults }: Adoption): string[] {
  const [before, after] = [faults.before, faults.after].map((tally) => describeTally(tally) || t('none', '无'));
  return [
    t(`Faults before: ${before}. After: ${after}.`, `之前的问题：${before}。之后：${after}。`),
    ...conclusions.flatMap(({ kind, ours, theirs, evidence }) => [
      `${kind} ${ours}: ${theirs}`,
      ...wrapped(evidence).map((line) => `  ${line}`),
    ]),
  ];
}
