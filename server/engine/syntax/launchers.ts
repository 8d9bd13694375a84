/** A program that fetches a package or an image, and runs it. */
interface Launcher {
  /** Its command, with the subcommands. */
  readonly commands: readonly string[];
  /** The options that take no value. Any other takes the next word. */
  readonly switches: RegExp;
  /** The options that name the package, so that the first other word is only its command. */
  readonly sources?: RegExp;
  /** With this option it fetches nothing. */
  readonly offline: RegExp;
  readonly pinned: RegExp;
  readonly example: string;
}

/** A commit, or a tag that reads as a version. */
const GIT_REF = String.raw`(?:[\da-f]{7,40}|v?\d+\.\d+[\w.-]*)`;

const LAUNCHERS: readonly Launcher[] = [
  {
    commands: ['npx', 'npm exec', 'npm x', 'pnpx', 'pnpm dlx', 'yarn dlx', 'bunx', 'bun x'],
    switches: /^(?:-[ydqs]+|--(?:no-.*|yes|quiet|silent|verbose|force|bun|prefer-\w+|ignore-\w+|legacy-peer-deps))$/,
    sources: /^(?:-p|--package)$/,
    offline: /^--(?:no|no-install|offline|yes=false)$/,
    pinned: new RegExp(
      String.raw`.@[=v]?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$|#${GIT_REF}$|\d\.\d+\.\d+[\w.-]*\.t(?:ar\.)?gz$`,
    ),
    example: 'NAME@1.2.3',
  },
  {
    commands: ['uvx', 'uv tool run', 'pipx run'],
    switches:
      /^(?:-[nqvU]+|--(?:no-(?!.*-package$).*|quiet|verbose|isolated|refresh|upgrade|reinstall|native-tls|system-certs|managed-python|compile-bytecode|preview|lfs))$/,
    sources: /^--(?:from|spec)$/,
    offline: /^--offline$/,
    pinned: new RegExp(
      String.raw`(?:==\s*|@)v?\d[\w.!+-]*(?:$|\s*;)|@${GIT_REF}(?:$|#)|\d\.\d[\w.-]*\.(?:whl|tar\.gz)$`,
    ),
    example: 'NAME==1.2.3',
  },
  {
    commands: ['docker run', 'docker container run', 'podman run'],
    switches:
      /^(?:-[ditPq]+|--(?:rm|init|interactive|tty|detach|privileged|read-only|publish-all|quiet|no-healthcheck|oom-kill-disable|sig-proxy|disable-content-trust|use-api-socket))$/,
    offline: /^--pull=never$/,
    pinned: /@sha256:[\da-f]+$|:(?!latest)(?:[\w.-]*\d\.\d|v?\d{4}|(?:sha-)?[\da-f]{7})[\w.-]*$/,
    example: 'NAME:1.2.3',
  },
];

/** A file of the machine is not fetched, and of a variable's value nothing is known. */
const NOT_JUDGED = /^(?:[./\\~]|[a-z]:[\\/]|file:)|\$\{[^}]*\}$/i;
const SHELLS = /^(?:cmd|(?:ba|z)?sh|powershell|pwsh|env|wsl)$/;

export interface Unpinned {
  /** Of the word that names it. */
  readonly index: number;
  readonly launcher: string;
  readonly name: string;
  readonly example: string;
}

const programOf = (word: string): string =>
  word
    .replace(/^.*[\\/]/, '')
    .replace(/\.(?:cmd|exe|bat|ps1)$/i, '')
    .toLowerCase();

/** What a command line fetches with no fixed version. It looks through a shell, as in `cmd /c npx …`. */
export function unpinnedIn(commandLine: readonly string[]): Unpinned[] {
  const [command = ''] = commandLine;
  const isShell = SHELLS.test(programOf(command));
  const words = commandLine.flatMap((text, index) =>
    (isShell || (index === 0 && !/[\\/].* .*[\\/]/.test(text)) ? text.trim().split(/\s+/) : [text]).map((word) => ({
      index,
      word: word.replace(/^["']|["']$/g, ''),
    })),
  );
  for (const at of isShell ? words.keys() : [0]) {
    const start = words.slice(at, at + 3).map(({ word }, offset) => (offset === 0 ? programOf(word) : word));
    for (const launcher of LAUNCHERS) {
      const found = launcher.commands.find((each) => each.split(' ').every((word, offset) => word === start[offset]));
      if (found === undefined) continue;
      return fetchedBy(launcher, words.slice(at + found.split(' ').length))
        .filter(({ word }) => !launcher.pinned.test(word) && !NOT_JUDGED.test(word))
        .map(({ index, word }) => ({ index, launcher: found, name: word, example: launcher.example }));
    }
  }
  return [];
}

interface Word {
  readonly index: number;
  readonly word: string;
}

function fetchedBy({ switches, sources, offline }: Launcher, words: readonly Word[]): Word[] {
  const named: Word[] = [];
  const rest = words.values();
  for (const { index, word } of rest) {
    if (!word.startsWith('-')) return named.length > 0 ? named : [{ index, word }];
    if (offline.test(word)) return [];
    if (word === '--' || switches.test(word)) continue;
    // The value may be joined on: `--from=x`, `-p8080:80`.
    const [, option = word, joined] = /^(--[^=]+|-\w)=(.*)$/s.exec(word) ?? /^(-\w)(.*\W.*)$/s.exec(word) ?? [];
    const value = joined === undefined ? rest.next().value : { index, word: joined };
    if (offline.test(`${option}=${value?.word}`)) return [];
    if (value && sources?.test(option)) named.push(value);
  }
  return named;
}
