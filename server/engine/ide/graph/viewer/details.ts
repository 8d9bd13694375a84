import type { Card, Chart, Link, Row, Section } from '../drawing/chart.ts';
import { button, html } from './dom.ts';
import type { Scene } from './scene.ts';

/** Beyond this a list is of no use to read, and slow to build. */
const MAX_ROWS = 200;

export interface Actions {
  goTo(card: string): void;
  open(card: Card): void;
  close(): void;
  /** Only an editor has it. */
  readonly openFile?: (card: Card) => void;
}

/** All that is known of the selected card. */
export function detailsOf(card: Card, scene: Scene, chart: Chart, actions: Actions): Node[] {
  const { words } = chart;
  const neighbours = (links: readonly Link[] | undefined, end: 'from' | 'to'): Row[] =>
    (links ?? []).map((link) => ({
      text: scene.boxes.get(link[end])?.card.title ?? '',
      note: link.labels.join(', '),
      card: link[end],
    }));
  const access = accessOf(card, scene.sheet.heading, chart);
  const hasControl = access.some(({ rows }) => rows.some(({ tone }) => tone && tone !== 'error'));
  const { place } = card;
  const { openFile } = actions;
  return [
    headerOf(card.title, words.close, actions),
    html('p', 'faint', [card.subtitle]),
    html('p', '', [card.description]),
    html('p', 'actions', [
      card.opens !== undefined && button('', words.openAbility, () => actions.open(card)),
      place && openFile && button('', words.openFile, () => openFile(card)),
    ]),
    ...[...card.sections, ...access].flatMap((section) => sectionOf(section, '', actions)),
    html('p', 'faint', [hasControl && words.assumed]),
    ...sectionOf({ title: words.before, rows: neighbours(scene.incoming.get(card.key), 'from') }, 'before', actions),
    ...sectionOf({ title: words.after, rows: neighbours(scene.outgoing.get(card.key), 'to') }, 'after', actions),
    html('p', 'faint', [place?.file]),
  ];
}

export function helpOf({ words, keys }: Chart, actions: Actions): Node[] {
  const rows = keys.map(({ tag, text }) => html('li', '', [html('kbd', '', [tag]), html('span', 'text', [text])]));
  return [headerOf(words.help, words.close, actions), html('ul', '', rows)];
}

function accessOf(card: Card, heading: Card, { access, words }: Chart): Section[] {
  if (!card.grants) return [];
  const seen = new Set<string>();
  const rowsOf = (grants: readonly string[] = []): Row[] =>
    grants
      .flatMap((key) => access[key] ?? [])
      .filter(({ tag, text }) => !seen.has(`${tag} ${text}`) && seen.add(`${tag} ${text}`));
  const [own, inherited] = [rowsOf(card.grants), rowsOf(heading.grants)];
  return [
    { title: words.access, rows: seen.size > 0 ? own : [{ text: words.noAccess }] },
    { title: words.inherited, rows: inherited },
  ];
}

function headerOf(title: string, close: string, actions: Actions): Node {
  return html('header', '', [html('h2', '', [title]), button('quiet', '×', () => actions.close(), close)]);
}

function sectionOf({ title, rows }: Section, look: string, actions: Actions): Node[] {
  const items = rows
    .slice(0, MAX_ROWS)
    .map(({ tag, text, mark, tone, note, card }) =>
      html('li', '', [
        tag && html('span', 'tag faint', [tag]),
        card
          ? button('text link', text, () => actions.goTo(card))
          : html('span', `text ${mark ? '' : (tone ?? '')}`, [text]),
        mark && html('span', tone ?? 'faint', [mark]),
        note && html('span', 'note faint', [note]),
      ]),
    );
  if (rows.length > MAX_ROWS) items.push(html('li', 'faint', [`… +${rows.length - MAX_ROWS}`]));
  return rows.length > 0 ? [html('h3', look, [title]), html('ul', '', items)] : [];
}
