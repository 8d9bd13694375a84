import type { Chart, FromPage, ToPage } from '../drawing/chart.ts';
import { type Position, Viewer } from './viewer.ts';

interface State extends Partial<Position> {
  readonly subject?: unknown;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): State | undefined;
  setState(state: State): void;
};

/** The address names the sheet, so Back, a reload and a link all work. */
function inBrowser(chart: Chart): void {
  const { sheets, abilities } = chart;
  const addressOf = (ability = ''): string => `#/${encodeURIComponent(ability)}`;
  const show = (selected?: string): void => {
    const named = sheets.find(({ ability }) => addressOf(ability) === location.hash);
    const sheet = named ?? (abilities.length === 1 ? sheets.at(-1) : sheets[0]);
    if (sheet) viewer.show(chart, sheet, false, { selected });
  };
  let wanted: string | undefined;
  const viewer = new Viewer({
    hasOverview: sheets[0]?.ability === undefined,
    show(ability, select) {
      wanted = select;
      location.hash = addressOf(ability);
    },
  });
  window.addEventListener('hashchange', () => {
    show(wanted);
    wanted = undefined;
  });
  show();
}

/** VS Code keeps the state while the page is hidden, and through a reload of the window. */
function inEditor(): void {
  const editor = acquireVsCodeApi();
  let restored = editor.getState();
  let subject = restored?.subject;
  const viewer = new Viewer({
    hasOverview: true,
    show: (ability, select) => editor.postMessage({ show: ability, select }),
    openFile: ({ key }) => editor.postMessage({ open: key }),
    remember: (position) => editor.setState({ ...position, subject }),
  });
  window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
    viewer.notice.textContent = data.notice ?? '';
    const sheet = data.chart?.sheets[0];
    if (!data.chart || !sheet) return;
    const isSame = data.isRenamed || JSON.stringify(data.subject) === JSON.stringify(subject);
    subject = data.subject;
    viewer.show(data.chart, sheet, isSame, data.select ? { selected: data.select } : isSame ? restored : undefined);
    restored = undefined;
  });
  editor.postMessage({ ready: true });
}

const chart = JSON.parse(document.getElementById('chart')?.textContent ?? 'null') as Chart | null;
if (chart) inBrowser(chart);
else inEditor();
