import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { Refusal, t } from '../../server/engine/api/base.ts';
import { findRoot } from '../../server/engine/api/index.ts';
import { type Context, runInContext } from '../context.ts';
import { scanArguments } from '../scan-arguments.ts';
import { locate, parseArguments, requireClosed, unknownCommand } from './parse.ts';
import { type Place, placeAbove, TOP, titleOf } from './place.ts';
import { splitWords } from './words.ts';

/** `failed` ran to its end but found errors, or was interrupted. `refused` did not. */
export type Outcome = 'done' | 'failed' | 'refused' | 'no-project';

export const isCommand = (line: string): boolean => !/^\s*(?:#|$)/.test(line);

/** Runs lines, and remembers where they lead. It keeps nothing of the project, so each line sees the disk as it is. */
export class Session {
  readonly program: Command;
  /** The project's root, where relative paths start; without a project, the folder that `init` would fill. */
  readonly folder = findRoot(process.cwd()) ?? process.cwd();
  place: Place = TOP;
  isOver = false;
  readonly #interactive: boolean;
  readonly #secrets = new Map<string, string>();

  constructor(program: Command, interactive: boolean) {
    this.program = program;
    this.#interactive = interactive;
  }

  get hasProject(): boolean {
    return findRoot(this.folder) === this.folder;
  }

  async run(line: string, cancelled?: AbortSignal): Promise<Outcome> {
    let outcome: Outcome = 'refused';
    const { json } = scanArguments(splitWords(line).map(({ text }) => text));
    const work = async (context: Context): Promise<void> => {
      try {
        const lent = this.#lend(context, cancelled);
        const status = await this.#dispatch(lent, line);
        // Ctrl-C is heard only now if the work never paused. It must still stop a script or a paste.
        await setImmediate();
        outcome = status || lent.host.signal.aborted ? 'failed' : 'done';
      } catch (error) {
        if (error instanceof Refusal && error.code === 'no-project') outcome = 'no-project';
        throw error;
      }
    };
    await runInContext(work, { cwd: this.folder, interactive: this.#interactive, json });
    return outcome;
  }

  /** Moves up from a resource that another program has removed, and says so. Undefined if it is still there. */
  async leaveIfRemoved(): Promise<string | undefined> {
    const from = this.place;
    if (from.id === '') return undefined;
    const { hasResource, openProject } = await import('../../server/engine/api/index.ts');
    const project = openProject(this.folder);
    const isGone = ({ kind, id }: Place): boolean =>
      id !== '' && kind !== 'project' && !hasResource(project, { kind, id });
    while (isGone(this.place)) this.place = placeAbove(this.place) ?? TOP;
    if (this.place === from) return undefined;
    const [gone, now] = [titleOf(from), titleOf(this.place)];
    return t(`${gone} is no longer on disk. Back at ${now}.`, `${gone} 已不在磁盘上，已回到 ${now}。`);
  }

  #lend(context: Context, cancelled: AbortSignal | undefined): Context {
    const { signal } = context.host;
    const host = {
      ...context.host,
      env: { ...process.env, ...Object.fromEntries(this.#secrets) },
      signal: cancelled ? AbortSignal.any([signal, cancelled]) : signal,
    };
    return { ...context, host };
  }

  async #dispatch(context: Context, line: string): Promise<number | void> {
    const words = splitWords(line);
    requireClosed(words);
    const texts = words.map(({ text }) => text);
    const { place, command, at } = locate(this.place, texts);
    if (!command) throw unknownCommand(place, texts[at] ?? '');
    const removal = await this.leaveIfRemoved();
    if (removal !== undefined) {
      if (command.name === 'exit') return context.err.print(removal);
      // At the prompt above, `delete` would mean something else.
      throw new Refusal('not-found', removal + t(' The command was not run.', '命令未执行。'));
    }

    const rest = texts.slice(at + 1);
    const goTo = (next: Place | undefined): void => {
      this.isOver = next === undefined;
      this.place = next ?? TOP;
    };
    const step = { context, program: this.program, place, secrets: this.#secrets, goTo };
    if (rest[0] === '--help' || rest[0] === '-h') {
      return (await import('./help.ts')).printHelp({ ...step, args: [command.name], flags: {} });
    }
    if (!command.needsNoProject && !this.hasProject) {
      const folder = this.folder;
      throw new Refusal(
        'no-project',
        t(
          `No TrisMind project in ${folder}. "init" at the project prompt creates one.`,
          `${folder} 中没有 TrisMind 项目。可在 project 提示符下用 "init" 新建。`,
        ),
      );
    }
    return command.run({ ...step, ...parseArguments(this.program, command, rest) });
  }
}
