import { isUtf8 } from 'node:buffer';
import { MAX_FILE_BYTES, Refusal, t, withoutBom } from '../../server/engine/api/base.ts';

/** All of a stream, such as standard input, without a BOM. */
export async function readText(stream: NodeJS.ReadableStream): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new Refusal('limit-exceeded', t('The input is over 4 MiB.', '输入超过了 4 MiB。'));
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw new Refusal('file-encoding', t('The input is not UTF-8 text.', '输入不是 UTF-8 文本。'));
  return withoutBom(bytes.toString());
}
