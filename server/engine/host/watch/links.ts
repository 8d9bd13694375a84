import { lstatSync, readlinkSync } from 'node:fs';
import { join, parse, sep } from 'node:path';

/** Linux gives up on a chain of this length. */
const MOST_LINKS = 40;

const stepsOf = (path: string): string[] => path.slice(parse(path).root.length).split(sep === '/' ? sep : /[\\/]/);

/**
 * The names whose change would make an absolute path lead elsewhere: each link that is crossed, and last the place
 * where it ends, or the first name on the way that is missing.
 */
export function namesOnTheWay(path: string): string[] {
  const links: string[] = [];
  const steps = stepsOf(path);
  let reached = parse(path).root;
  for (let step = steps.shift(); step !== undefined && links.length < MOST_LINKS; step = steps.shift()) {
    const next = join(reached, step);
    try {
      if (lstatSync(next).isSymbolicLink()) {
        const target = readlinkSync(next);
        links.push(next);
        steps.unshift(...stepsOf(target));
        reached = parse(target).root || reached;
      } else reached = next;
    } catch {
      reached = next;
      break;
    }
  }
  return [...new Set([...links, reached])];
}
