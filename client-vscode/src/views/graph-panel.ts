import { Uri } from 'vscode';
import { errorMessage, nameOf, t } from '../../../server/engine/api/base.ts';
import { type Chart, type FromPage, type Sheet, type ToPage, toPage } from '../../../server/engine/api/editor.ts';
import { type Projects, uriIn } from '../projects.ts';
import type { Server } from '../server.ts';
import { unsavedAmong } from '../writes/unsaved.ts';
import { LivePanel } from './live-panel.ts';

interface Subject {
  readonly root: string;
  /** Absent for the overview. */
  readonly ability?: string;
}

/** Of the Abilities that have appeared, so many are tried as the new name of one that has gone. */
const MOST_TRIED = 10;

/** The engine's drawing of one Ability, or of the project. */
export class GraphPanel extends LivePanel<Subject, FromPage> {
  readonly #server: Server;
  #shown: { readonly subject: Subject; readonly chart: Chart } | undefined;
  #isBlank = true;
  /** The card that the page asked for on another sheet. */
  #wanted: string | undefined;

  constructor(server: Server, projects: Projects) {
    super('trismind.graph', projects, []);
    this.#server = server;
  }

  protected pageOf(): string {
    return toPage();
  }

  protected override onLoad(): void {
    this.#isBlank = true;
  }

  protected async messageFor(subject: Subject): Promise<ToPage> {
    try {
      return this.#messageOf(subject, await this.#chartOf(subject));
    } catch (error) {
      const renamed = await this.#renamed(subject).catch(() => undefined);
      if (renamed && subject === this.subject) {
        this.subject = { ...subject, ability: renamed.sheets[0]?.ability };
        return { ...this.#messageOf(this.subject, renamed), isRenamed: true };
      }
      // A blank page has no list of Abilities to leave by.
      const overview = this.#isBlank ? await this.#chartOf({ root: subject.root }).catch(() => undefined) : undefined;
      return { chart: overview, subject, notice: errorMessage(error) };
    }
  }

  protected receive(message: FromPage, subject: Subject): unknown {
    if ('show' in message) {
      this.#wanted = message.select;
      return this.show({ root: subject.root, ability: message.show || undefined });
    }
    const sheet = this.#shown?.chart.sheets[0];
    const card = sheet && 'open' in message && [sheet.heading, ...sheet.cards].find(({ key }) => key === message.open);
    return card && card.place && this.open(subject, card.place);
  }

  #chartOf({ root, ability }: Subject): Promise<Chart> {
    return this.#server.ask<Chart>('trismind.graph', { root, ability, format: 'chart' });
  }

  #messageOf(subject: Subject, chart: Chart): ToPage {
    const before = subject === this.#shown?.subject ? this.#shown.chart : undefined;
    const typed = before && halfTypedFile(subject, before.sheets[0], chart.sheets[0]);
    if (typed !== undefined) {
      const notice = t(`Waiting for ${typed} to be complete.`, `正在等待 ${typed} 编辑完成。`);
      return { chart: this.#isBlank ? before : undefined, subject, notice };
    }
    const { ability } = subject;
    if (this.panel) this.panel.title = ability ? t(`Graph: ${ability}`, `关系图：${ability}`) : t('Graph', '关系图');
    const select = before ? undefined : this.#wanted;
    [this.#shown, this.#isBlank] = [{ subject, chart }, false];
    if (!before) this.#wanted = undefined;
    return { chart, subject, select };
  }

  /** By whatever means an Ability was renamed, it is one that was not there before, and has its Nodes. */
  async #renamed(subject: Subject): Promise<Chart | undefined> {
    if (subject !== this.#shown?.subject) return undefined;
    const { root, ability } = subject;
    const { abilities, sheets } = this.#shown.chart;
    const namesOn = (sheet?: Sheet): string[] => (sheet?.cards ?? []).map(({ key }) => nameOf(key));
    const [known, names] = [new Set(abilities), new Set(namesOn(sheets[0]))];
    const ids = (await this.#server.ask<{ id: string }[]>('trismind.list', { root, kind: 'ability' })).map(
      ({ id }) => id,
    );
    if (ability === undefined || ids.includes(ability)) return undefined;
    for (const id of ids.filter((each) => !known.has(each)).slice(0, MOST_TRIED)) {
      const chart = await this.#chartOf({ root, ability: id });
      if (2 * namesOn(chart.sheets[0]).filter((name) => names.has(name)).length >= names.size) return chart;
    }
    return undefined;
  }
}

/** A file that is understood less than when it was drawn. One that parses and is saved is taken as meant. */
function halfTypedFile({ root }: Subject, shown: Sheet | undefined, now: Sheet | undefined): string | undefined {
  const before = new Map(shown?.doubtful.map(({ file, count = Infinity }) => [file, count]));
  return now?.doubtful.find(
    ({ file, count = Infinity }) =>
      count > (before.get(file) ?? 0) &&
      (count === Infinity || unsavedAmong([uriIn({ uri: Uri.parse(root) }, file)]).length > 0),
  )?.file;
}
