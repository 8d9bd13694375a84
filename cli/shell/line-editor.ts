import { t } from '../../server/engine/api/base.ts';
import { isCtrl, isEndOfInput, lendTerminal, type Press, type Turn, takeTurn } from '../terminal/keyboard.ts';
import { stderr } from '../terminal/output.ts';
import { dim } from '../terminal/style.ts';
import { clipEnd, padEnd, widest } from '../terminal/width.ts';
import { Line } from './line.ts';

export interface Completion {
  /** The text before the cursor, completed as far as is certain. */
  readonly typed: string;
  /** What could follow, when that is no further. */
  readonly choices: readonly string[];
}

type Completer = (typed: string) => Promise<Completion>;

type Pause = 'enter' | 'cancel' | 'leave' | 'tab' | 'suspend';

const MOST_CHOICE_ROWS = 12;

/** Readline edits the line. Completion and pastes are ours: it can neither quote a word nor hold lines back. */
export class LineEditor {
  readonly #complete: Completer;
  /** The further lines of a paste. They go to prompts only, never to a question. The last has no line end. */
  #pasted: string[] = [];

  constructor(complete: Completer) {
    this.#complete = complete;
  }

  /** Undefined when the user leaves. `history` is oldest first. */
  async read(prompt: string, history: readonly string[]): Promise<string | undefined> {
    const line = new Line(stderr.format(prompt), history);
    try {
      for (;;) {
        const pause = await this.#edit(line);
        if (pause === 'tab') await this.#completeIn(line);
        else if (pause === 'suspend') await line.interrupt(() => lendTerminal(suspend));
        else return finish(line, pause);
      }
    } finally {
      line.close();
    }
  }

  /** Returns how many were left. */
  dropPastedLines(): number {
    return this.#pasted.splice(0).filter((text) => text.trim() !== '').length;
  }

  #edit(line: Line): Promise<Pause> {
    if (this.#insertPasted(line)) return Promise.resolve('enter');
    return new Promise((resolve) => {
      const turn: Turn = takeTurn((press) => {
        const pause = this.#onPress(line, press);
        if (pause === undefined) return;
        turn.end();
        resolve(pause);
      });
    });
  }

  #onPress(line: Line, press: Press): Pause | undefined {
    const { key, text = '' } = press;
    if (isEndOfInput(press) || (isCtrl(key, 'd') && line.draft.text === '')) return 'leave';
    if (isCtrl(key, 'c')) return 'cancel';
    if (isCtrl(key, 'z')) return process.platform === 'win32' ? undefined : 'suspend';
    if (key.name === 'return' || key.name === 'enter') return 'enter';
    if (key.name === 'tab') return 'tab';
    if (key.name === 'escape') line.replace({ text: '', cursor: 0 });
    else if (key.name !== 'paste') line.press(press);
    else {
      this.#pasted = text.split(/\r\n?|\n/);
      if (this.#insertPasted(line)) return 'enter';
    }
    return undefined;
  }

  /** Whether that completed a line. */
  #insertPasted(line: Line): boolean {
    const text = this.#pasted.shift();
    if (text) line.press({ text: text.replace(/\p{Cc}/gu, ' '), key: {} });
    return this.#pasted.length > 0;
  }

  async #completeIn(line: Line): Promise<void> {
    const { text, cursor } = line.draft;
    const { typed, choices } = await this.#complete(text.slice(0, cursor));
    line.replace({ text: typed + text.slice(cursor), cursor: typed.length });
    if (choices.length > 0) await line.interrupt(() => stderr.print(inColumns(choices, stderr.columns)));
  }
}

function finish(line: Line, pause: Pause): string | undefined {
  const { text } = line.draft;
  line.end(pause === 'cancel' ? dim('^C') : '');
  if (pause === 'cancel' && text === '') stderr.print(dim(t('Ctrl-D leaves.', '按 Ctrl-D 退出。')));
  return pause === 'leave' ? undefined : pause === 'cancel' ? '' : text;
}

/** To the whole job, as the terminal would send it: a wrapper such as npx must stop too. */
function suspend(): void {
  process.kill(0, 'SIGTSTP');
}

function inColumns(choices: readonly string[], columns: number): string[] {
  const width = Math.min(widest(choices), columns - 2) + 2;
  const perRow = Math.max(1, Math.floor(columns / width));
  const shown = choices.slice(0, perRow * MOST_CHOICE_ROWS).map((choice) => padEnd(clipEnd(choice, width - 2), width));
  const rows = Array.from({ length: Math.ceil(shown.length / perRow) }, (_, row) =>
    shown
      .slice(row * perRow, (row + 1) * perRow)
      .join('')
      .trimEnd(),
  );
  const more = choices.length - shown.length;
  return more > 0 ? [...rows, dim(t(`and ${more} more`, `另有 ${more} 项`))] : rows;
}
