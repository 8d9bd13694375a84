import { plural, t } from '../../server/engine/api/base.ts';
import { holdKeyboard, isCtrl, listenForCancel } from '../terminal/keyboard.ts';
import { hanging } from '../terminal/layout.ts';
import { stderr } from '../terminal/output.ts';
import { oneLine } from '../terminal/sanitize.ts';
import { bold, cyan, dim, yellow } from '../terminal/style.ts';
import { clipEnd } from '../terminal/width.ts';
import { History } from './history.ts';
import { LineEditor } from './line-editor.ts';
import { titleOf } from './place.ts';
import { isCommand, type Outcome, type Session } from './session.ts';

const EXIT_INTERRUPTED = 130;

const say = (text: string): void => stderr.print(hanging('', text, stderr.columns));

/** Prompts a person until they leave. */
export async function converse(session: Session): Promise<number> {
  const release = holdKeyboard();
  // Ctrl-C in an editor that was started from here reaches this process too.
  const survive = (): void => {};
  process.on('SIGINT', survive);
  try {
    if (session.hasProject) say(`${bold('TrisMind')}  ${session.folder}`);
    else if (!(await offerInit(session))) return 0;
    say(dim(t('help lists the commands · Tab completes · Ctrl-D leaves', 'help 查看命令 · Tab 补全 · Ctrl-D 退出')));
    await promptLoop(session);
    return 0;
  } finally {
    process.off('SIGINT', survive);
    release();
  }
}

async function promptLoop(session: Session): Promise<void> {
  const history = new History();
  const editor = new LineEditor(async (typed) => (await import('./complete.ts')).complete(session, typed));
  while (!session.isOver) {
    const { place } = session;
    const title = clipEnd(oneLine(titleOf(place)), Math.max(12, stderr.columns - 12));
    const line = await editor.read(`${bold(cyan(title))} ${dim('▸')} `, history.lines);
    if (line === undefined) return;
    if (!isCommand(line)) continue;
    const outcome = await runCancellably(session, line);
    const removal = await session.leaveIfRemoved();
    if (removal !== undefined) say(yellow(removal));
    // The lines after it were meant for the prompt that this one should have led to.
    const dropped = outcome === 'done' && removal === undefined ? 0 : editor.dropPastedLines();
    if (dropped > 0)
      say(yellow(t(`Skipped ${plural(dropped, 'pasted line')}.`, `已跳过其余 ${dropped} 行粘贴的内容。`)));
    const entry = (await import('./history-entry.ts')).historyEntry(place, line, outcome);
    if (entry) history.add(entry);
  }
}

async function runCancellably(session: Session, line: string): Promise<Outcome> {
  const controller = new AbortController();
  let interrupts = 0;
  const stopListening = listenForCancel((key) => {
    // A way out of work that does not stop, but not for a key that was merely pressed twice.
    if (isCtrl(key, 'c') && ++interrupts > 2) process.exit(EXIT_INTERRUPTED);
    controller.abort();
  });
  try {
    return await session.run(line, controller.signal);
  } finally {
    stopListening();
  }
}

/** Whether there is a project afterwards. */
async function offerInit(session: Session): Promise<boolean> {
  const { folder } = session;
  say(t(`No TrisMind project in ${folder} or above it.`, `${folder} 及其上级目录中没有 TrisMind 项目。`));
  const { askSelect } = await import('../terminal/questions.ts');
  const choices = [
    { label: 'init', hint: t('a small, valid project', '最小的有效项目') },
    { label: 'init --example', hint: t('one with every kind of resource', '用到每种资源的完整示例') },
    { label: 'exit', hint: t('leave the folder as it is', '不做任何修改') },
  ].map((choice) => ({ ...choice, value: choice.label }));
  const line = await askSelect({ title: t('Create one here?', '在这里新建吗？'), choices });
  await runCancellably(session, line ?? 'exit');
  return !session.isOver;
}
