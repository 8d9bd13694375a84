import { QuickPickItemKind, window } from 'vscode';
import { currentLanguage, plural, t } from '../../../server/engine/api/base.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import { choose, tell, withoutIcons } from '../messages.ts';
import type { Services } from '../services.ts';
import { previewThenCommit, runCommand } from '../writes/commit.ts';
import { type Aim, placeOf } from './ask.ts';

type History = ResultOf<'history.list'>;

export async function undoLastWrite(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (place) await previewUndo(services, place.project.root);
}

async function previewUndo(services: Services, root: string, undoId?: string): Promise<void> {
  await previewThenCommit<ResultOf<'undo'>>(services, 'trismind.undo', { root, undoId }, ({ undone: { title } }) => ({
    title: t(`Undo "${title}"?`, `撤销 "${title}"？`),
    action: t('Undo', '撤销'),
  }));
}

export async function showHistory(services: Services, aim: Aim): Promise<void> {
  const root = (await placeOf(services, aim))?.project.root;
  if (root === undefined) return;
  const { server } = services;
  const history = await server.query('trismind.history.list', { root });
  const forget = async (what: 'last' | 'project'): Promise<void> => {
    const count = what === 'last' ? 1 : history.length;
    const question = t(`Forget ${plural(count, 'write')}?`, `清除 ${count} 次写入的记录？`);
    const detail = t('The files stay as they are, and it cannot be undone.', '文件保持不变，之后无法再撤销。');
    if (await agrees(question, detail, t('Forget', '清除')))
      await server.query('trismind.history.forget', { root, what });
  };
  const turn = async (on: boolean): Promise<void> => {
    const question = t('Turn the history off?', '关闭写入历史？');
    const detail = t('That forgets the writes of all your projects.', '这会清除你所有项目的写入记录。');
    if (!on && !(await agrees(question, detail, t('Turn Off', '关闭')))) return;
    const { on: isOn } = await server.query('trismind.history.turn', { root, on });
    tell(isOn ? t('The history is on.', '写入历史已开启。') : t('The history is off.', '写入历史已关闭。'));
  };
  const items = [
    ...history.map(({ title, time }, at) => ({
      label: withoutIcons(title),
      description: new Date(time).toLocaleString(currentLanguage()),
      run: () => undoAll(services, root, history.slice(0, at + 1)),
    })),
    { label: '', kind: QuickPickItemKind.Separator, run: () => undefined },
    // A history that holds something is on.
    ...(history.length > 0
      ? [
          { label: t('Forget the last write', '清除上一次写入的记录'), run: () => forget('last') },
          { label: t("Forget this project's writes", '清除本项目的写入记录'), run: () => forget('project') },
        ]
      : [{ label: t('Turn the history on', '开启写入历史'), run: () => turn(true) }]),
    { label: t('Turn the history off', '关闭写入历史'), run: () => turn(false) },
  ];
  const placeHolder =
    history.length > 0
      ? t('Choose a write to undo it, with those after it', '选择一次写入，撤销它及其后的写入')
      : t('There is no write to undo', '没有可撤销的写入');
  await (await choose(items, { title: t('Write history', '写入历史'), placeHolder }))?.run();
}

/** Newest first. It stops at the first that is refused. */
async function undoAll(services: Services, root: string, writes: History): Promise<void> {
  if (writes.length === 1) return previewUndo(services, root, writes[0]?.undoId);
  const question = t(`Undo ${plural(writes.length, 'write')}?`, `撤销 ${writes.length} 次写入？`);
  if (!(await agrees(question, writes.map(({ title }) => title).join('\n'), t('Undo', '撤销')))) return;
  for (const { undoId } of writes)
    if (!(await runCommand(services, 'trismind.undo', { root, undoId, confirmed: true }))) return;
}

async function agrees(question: string, detail: string, action: string): Promise<boolean> {
  return (await window.showWarningMessage(question, { modal: true, detail }, action)) !== undefined;
}
