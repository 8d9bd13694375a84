/** Each colour in a light page, in a dark page, and in VS Code's theme. */
const COLOURS = {
  page: ['#ffffff', '#0d1117', 'editor-background'],
  card: ['#f6f8fa', '#1a2029', 'editorWidget-background'],
  text: ['#1f2328', '#e6edf3', 'editor-foreground'],
  faint: ['#59636e', '#9da7b3', 'descriptionForeground'],
  border: ['#b7bfc8', '#48515c', 'contrastBorder'],
  data: ['#0969da', '#58a6ff', 'textLink-foreground'],
  before: ['#8250df', '#bc8cff', 'charts-purple'],
  after: ['#1a7f37', '#3fb950', 'charts-green'],
  warning: ['#9a6700', '#d29922', 'editorWarning-foreground'],
  error: ['#d1242f', '#ff7b72', 'editorError-foreground'],
} as const;

export type Palette = Readonly<Record<keyof typeof COLOURS, string>>;

export function paletteOf(pick: (name: string, choices: readonly [string, string, string]) => string): Palette {
  return Object.fromEntries(Object.entries(COLOURS).map(([name, choices]) => [name, pick(name, choices)])) as Palette;
}

export const FONTS = 'Arial,Helvetica,Liberation Sans,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif';

/** It takes the colours themselves, since many programs that show an SVG file know no CSS variables. */
export function drawingStyles(colour: Palette): string {
  const tones = (['warning', 'error'] as const).map(
    (tone) => `.card.${tone} .frame{stroke:${colour[tone]};stroke-width:1.5}
.badge.${tone} rect,.link.${tone} .head,.link.${tone} text,.card text.${tone}{fill:${colour[tone]}}
.link.${tone} .stroke{stroke:${colour[tone]}}`,
  );
  return `.paper{fill:${colour.page}}
text{fill:${colour.text}}
.frame{fill:${colour.card};stroke:${colour.border}}
.heading .frame,.resource .frame,.missing .frame{fill:${colour.page}}
.missing .frame{stroke-dasharray:5 3}
.title{font-size:14px;font-weight:bold}
.heading .title{font-size:18px}
text.faint{fill:${colour.faint}}
.rule{stroke:${colour.border};opacity:.6}
.mark{text-anchor:end}
text.allow{fill:${colour.after}}
text.ask{fill:${colour.warning}}
text.deny{fill:${colour.error}}
.badge rect{fill:${colour.data}}
.badge text{fill:${colour.page};text-anchor:middle}
.stroke{fill:none;stroke:${colour.faint};stroke-width:1.2}
.head{fill:${colour.faint}}
.use .stroke{stroke-dasharray:4 3}
.data .stroke{stroke:${colour.data};stroke-width:2}
.data .head,.data text{fill:${colour.data}}
.label rect{fill:${colour.page}}
.label text{text-anchor:middle}
${tones.join('\n')}`;
}
