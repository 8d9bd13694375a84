import type { ProjectGraph } from './graph.ts';
import { type Arrow, COLOURS, pictureOf, type Shape } from './picture.ts';

const BRACKETS = { ability: ['{{', '}}'], node: ['[', ']'], resource: ['([', '])'] } as const;
const ARROWS = { order: '-->', data: '==>', use: '-.->' } as const;

/**
 * Even in quotes, a label is read as Markdown, HTML, maths and directives, so all ASCII punctuation becomes an entity,
 * except `_`, `-` and `/` inside a word. Mermaid marks its own entities with `°` and `¶`, and takes any line that
 * holds `direction LR` for that statement.
 */
const SYNTAX = /(?<![a-z\d])[_/-]|[_/-](?![a-z\d])|[!-,.:-@[-^`{-~°¶\u200B]|(?<=direction) /gi;

/** Mermaid 11 looks for these after it has decoded the entities: a line break, maths, an icon, its own marks. */
const DECODED_SYNTAX = /\\(?=[n\\])|\$(?=\$)|:(?=fa-)|ﬂ(?=°)|¶(?=ß)/g;
const ZERO_WIDTH_SPACE = '\u200B';

export function escapeMermaid(line: string): string {
  return line
    .replace(DECODED_SYNTAX, `$&${ZERO_WIDTH_SPACE}`)
    .replace(SYNTAX, (character) => `#${character.charCodeAt(0)};`);
}

export function toMermaid(graph: ProjectGraph): string {
  const { groups, resources, arrows } = pictureOf(graph);
  const shapes = [...groups.flat(), ...resources];
  const lines = [
    ...groups.flatMap((group, at) => [
      `subgraph g${at} [" "]`,
      ...group.map((shape) => `  ${shapeLine(shape)}`),
      'end',
    ]),
    ...resources.map(shapeLine),
    ...arrows.map(arrowLine),
    ...shapes.flatMap(({ name, severity, missing }) =>
      severity
        ? `style ${name} stroke:${COLOURS[severity]},stroke-width:2px${missing ? ',stroke-dasharray:4' : ''}`
        : [],
    ),
    ...arrows.flatMap(({ severity }, at) => (severity ? `linkStyle ${at} stroke:${COLOURS[severity]}` : [])),
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

/** A blank keeps the quotes from being empty, which Mermaid rejects. */
function quoted(lines: readonly string[]): string {
  return `"${lines.map(escapeMermaid).join('<br>') || ' '}"`;
}

function shapeLine({ name, form, lines }: Shape): string {
  const [open, close] = BRACKETS[form];
  return `${name}${open}${quoted(lines)}${close}`;
}

function arrowLine({ from, to, form, lines }: Arrow): string {
  return `${from} ${ARROWS[form]}${lines.length > 0 ? `|${quoted(lines)}|` : ''} ${to}`;
}
