import { setImmediate } from 'node:timers/promises';
import { type Chunk, chunksOf } from './chunks/chunks.ts';
import { withoutEscapes } from './yaml-escapes.ts';

export interface Source {
  /** The path to report. */
  readonly file: string;
  /** The path inside the Knowledge, whose words count towards each of its passages. */
  readonly name: string;
  readonly format: 'markdown' | 'yaml';
  /** In bytes, for progress. */
  readonly size: number;
  read(): string;
}

export interface RetrievalOptions {
  readonly limit: number;
  /** In characters. */
  readonly chunkSize: number;
  readonly signal?: AbortSignal;
  readonly onBytes?: (done: number, total: number) => void;
}

/** The public JSON of `knowledge preview`. */
export interface Passage {
  readonly file: string;
  /** From 1, both included. */
  readonly startLine: number;
  readonly endLine: number;
  /** Above 0 and at most 1 for a hit, and 0 where there was no query. */
  readonly score: number;
  /** Its lines end with LF, and YAML's escapes are undone. */
  readonly text: string;
}

export interface SourceChunk {
  readonly source: Source;
  readonly chunk: Chunk;
  readonly text: string;
}

export function passageOf({ source, chunk, text }: SourceChunk, score: number): Passage {
  return { file: source.file, startLine: chunk.startLine, endLine: chunk.endLine, score, text };
}

const BYTES_BETWEEN_PAUSES = 256 * 1024;
const CHARACTERS_PER_REPLACE = 65_536;

/** With one sort of line end, a file gives the same chunks on every system. */
function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  // Replacing millions of line ends in one call takes many times the text's own memory.
  const parts: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CHARACTERS_PER_REPLACE;
    if (text[end] === '\n') end++;
    parts.push(text.slice(start, end).split(/\r\n?/).join('\n'));
  }
  return parts.join('');
}

/** Visits every chunk in order. It pauses often, so that a server stays responsive and a cancellation is heard. */
export async function visitChunks(
  sources: readonly Source[],
  { chunkSize, signal, onBytes }: RetrievalOptions,
  visit: (chunk: SourceChunk) => void,
): Promise<void> {
  const total = sources.reduce((sum, { size }) => sum + size, 0);
  let before = 0;
  let pausedAt = 0;
  signal?.throwIfAborted();
  for (const source of sources) {
    const written = withLineFeeds(source.read());
    const text = source.format === 'yaml' ? withoutEscapes(written) : written;
    for (const chunk of chunksOf(text, source.format, chunkSize)) {
      visit({ source, chunk, text: text.slice(chunk.start, chunk.end) });
      const done = before + Math.floor((source.size * chunk.end) / text.length);
      if (done - pausedAt < BYTES_BETWEEN_PAUSES) continue;
      pausedAt = done;
      onBytes?.(done, total);
      await setImmediate();
      signal?.throwIfAborted();
    }
    before += source.size;
  }
  onBytes?.(total, total);
}
