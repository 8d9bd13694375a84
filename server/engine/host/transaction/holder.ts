import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { stringAt, valueAt } from '../../base/data.ts';
import { errorCode } from '../../base/refusal.ts';
import { hashOf } from '../../base/hash.ts';
import { parseJson } from './journal.ts';

/** A writer, as the lock file names it. */
export interface Holder {
  readonly pid: number;
  readonly host?: string;
  /** Equal only where process ids mean the same. WSL and Windows, or a container and its host, can share a host name. */
  readonly machine: string;
  /** When the process started, where the system tells: ids are reused. */
  readonly started: string;
  /** Tells apart the writes of one process. After a `_` comes the machine's `namelessId`, if it has one. */
  readonly token: string;
}

const activeTokens = new Set<string>();

function fromProc(read: () => string): string {
  try {
    return process.platform === 'linux' ? read() : '';
  } catch {
    return '';
  }
}

function processSpace(machine: string): string {
  const namespace = fromProc(() => readlinkSync('/proc/self/ns/pid'));
  return hashOf(`${machine} ${process.platform} ${namespace}`).slice(0, 12);
}

const thisMachine = (): string => processSpace(hostname());

function macUuid(): string {
  try {
    const options = { encoding: 'utf8', stdio: 'pipe', timeout: 2_000 } as const;
    const listing = execFileSync('/usr/sbin/ioreg', ['-rd1', '-c', 'IOPlatformExpertDevice'], options);
    return /"IOPlatformUUID" = "([^"]+)"/.exec(listing)?.[1] ?? '';
  } catch {
    return '';
  }
}

let knownId: string | undefined;

/** Like `machine`, but it outlasts a change of the host's name, which a laptop may get from each network. */
function namelessId(): string {
  // Not /etc/machine-id: clones of one image share it.
  knownId ??=
    process.platform === 'darwin' ? macUuid() : fromProc(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  return knownId && processSpace(knownId);
}

function statusOf(pid: number | 'self'): { state: string; started: string } {
  const line = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', started: fields[19] ?? '' };
}

/** A writer in this process. It counts as alive until it is retired. */
export function newHolder(): Holder {
  const token = [randomBytes(8).toString('hex'), namelessId()].filter(Boolean).join('_');
  activeTokens.add(token);
  return { pid: process.pid, host: hostname(), machine: thisMachine(), started: statusOf('self').started, token };
}

export function retire(holder: Holder): void {
  activeTokens.delete(holder.token);
}

/** True only when that is certain: a writer on another machine is never gone. */
export function isGone({ pid, machine, started, token }: Holder): boolean {
  if (machine !== thisMachine() && (token.split('_')[1] || undefined) !== namelessId()) return false;
  if (pid === process.pid) return !activeTokens.has(token);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return true;
  }
  const now = statusOf(pid);
  const isZombie = now.state === 'Z';
  return isZombie || (started !== '' && now.started !== '' && now.started !== started);
}

export function parseHolder(text: string): Holder | undefined {
  const data = parseJson(text);
  const pid = valueAt(data, ['pid']);
  const host = stringAt(data, 'host');
  if (typeof pid !== 'number' || !Number.isInteger(pid) || pid <= 0 || host === undefined) return undefined;
  const machine = stringAt(data, 'machine') ?? (host === hostname() ? thisMachine() : '');
  return { pid, host, machine, started: stringAt(data, 'started') ?? '', token: stringAt(data, 'token') ?? '' };
}

/** A claim says all in its name, so it cannot be half written. */
export function claimName({ pid, started, machine, token }: Holder): string {
  return `claim-${pid}-${started}-${machine}-${token}`;
}

export function parseClaim(name: string): Holder | undefined {
  const [, pid, started = '', machine = '', token = ''] = /^claim-([1-9]\d*)-(\d*)-(\w+)-(\w+)$/.exec(name) ?? [];
  return pid === undefined ? undefined : { pid: Number(pid), started, machine, token };
}
