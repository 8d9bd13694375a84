import { createInterface } from 'node:readline';
import { t } from '../../server/engine/api/base.ts';
import { EXIT_FAILED, EXIT_USAGE } from '../failure.ts';
import { stderr } from '../terminal/output.ts';
import { titleOf } from './place.ts';
import { isCommand, type Session } from './session.ts';

/** Runs standard input, line by line, up to the first failure. No line is ever taken as the answer to a question. */
export async function runScript(session: Session): Promise<number> {
  let number = 0;
  try {
    for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
      number++;
      if (!isCommand(line)) continue;
      const prompt = titleOf(session.place);
      const outcome = await session.run(line);
      if (session.isOver) break;
      if (outcome === 'done') continue;
      // The line is not repeated, because it may hold a secret.
      stderr.print(
        t(`The script stopped at line ${number}, in ${prompt}.`, `脚本在第 ${number} 行（${prompt}）停止。`),
      );
      return outcome === 'no-project' ? EXIT_USAGE : EXIT_FAILED;
    }
    return 0;
  } finally {
    // Whoever writes the script may keep the pipe open.
    process.stdin.destroy();
  }
}
