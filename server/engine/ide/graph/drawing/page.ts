import { SCRIPT, SCRIPT_HASH, STYLES } from '../generated/viewer.js';
import type { Chart } from './chart.ts';
import { escapeMarkup } from './markup.ts';
import { drawingStyles, FONTS, paletteOf } from './styles.ts';

/** One file that loads nothing and runs only the viewer. Without a chart, it waits for an editor to send one. */
export function toPage(chart?: Chart): string {
  const data = JSON.stringify(chart ?? null).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  return `<!doctype html>
<html lang="${chart?.language ?? 'en'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src '${SCRIPT_HASH}'">
<title>${escapeMarkup(chart?.title ?? '')}</title>
<style>
${chart ? browserColours() : editorColours()}
body{font-family:${FONTS}}
${drawingStyles(paletteOf((name) => `var(--${name})`))}
${STYLES}</style>
</head>
<body>
<script type="application/json" id="chart">${data}</script>
<script>${SCRIPT}</script>
</body>
</html>
`;
}

function variables(pick: Parameters<typeof paletteOf>[0]): string {
  const lines = Object.entries(paletteOf(pick)).map(([name, value]) => `--${name}:${value}`);
  return `:root{${lines.join(';')}}`;
}

function browserColours(): string {
  const [light, dark] = [variables((_, choices) => choices[0]), variables((_, choices) => choices[1])];
  return `:root{color-scheme:light dark}${light}@media (prefers-color-scheme:dark){${dark}}`;
}

/** Only a theme of high contrast has a colour for borders. */
function editorColours(): string {
  return variables((_, [, , name]) => `var(--vscode-${name},color-mix(in srgb,var(--text) 35%,var(--page)))`);
}
