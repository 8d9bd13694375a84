import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { thirdPartyNotices } from './third-party-notices.ts';

const GRAPH = 'server/engine/ide/graph';

/** Writes the graph's viewer as strings, which a page then holds whole. The page is passed on, so it carries the licences. */
export async function bundleViewer(): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${GRAPH}/viewer/main.ts`, `${GRAPH}/viewer/viewer.css`],
    outdir: 'unwritten',
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    legalComments: 'none',
    target: 'es2022',
    logLevel: 'warning',
  });
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  // The page runs the script only if it still has its hash, and printable ASCII comes through any pipe unchanged.
  const script = `/*\n${thirdPartyNotices(metafile).replaceAll('\r', '')}*/\n${textOf('.js')}`.replace(
    /[^\n -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const values = Object.entries({
    SCRIPT: script,
    SCRIPT_HASH: `sha256-${createHash('sha256').update(script).digest('base64')}`,
    STYLES: textOf('.css'),
  });
  const write = (name: string, lines: string[]): void => writeFileSync(`${GRAPH}/generated/${name}`, lines.join(''));
  mkdirSync(`${GRAPH}/generated`, { recursive: true });
  write(
    'viewer.js',
    values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`),
  );
  write(
    'viewer.d.ts',
    values.map(([name]) => `export const ${name}: string;\n`),
  );
}
