import type { Size } from '../drawing/face.ts';
import type { Point } from '../drawing/flow.ts';

export interface View extends Point {
  readonly scale: number;
}

export type Area = Point & Size;

const MARGIN = 24;
const MAX_SCALE = 3;
/** The least scale at which a picture opens: its smallest text is then 11 px. */
const READABLE = 0.92;

/** Which part of the picture the stage shows. A point of the picture is drawn at `point * scale + view`. */
export class Camera {
  view: View = { x: 0, y: 0, scale: 1 };
  picture: Size = { width: 0, height: 0 };
  readonly #stage: HTMLElement;
  readonly #onMove: () => void;

  constructor(stage: HTMLElement, onMove: () => void) {
    this.#stage = stage;
    this.#onMove = onMove;
  }

  get area(): Area {
    const { x, y, scale } = this.view;
    const { clientWidth, clientHeight } = this.#stage;
    return { x: -x / scale, y: -y / scale, width: clientWidth / scale, height: clientHeight / scale };
  }

  get #fittingScale(): number {
    const { clientWidth, clientHeight } = this.#stage;
    const { width, height } = this.picture;
    return Math.max(0.001, Math.min(1.15, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height));
  }

  /** The picture cannot be pushed out of sight. */
  moveTo({ x, y, scale }: View): void {
    const within = (offset: number, room: number, size: number): number =>
      Math.max(Math.min(offset, room - 2 * MARGIN), 2 * MARGIN - size * scale);
    const { clientWidth, clientHeight } = this.#stage;
    this.view = {
      x: within(x, clientWidth, this.picture.width),
      y: within(y, clientHeight, this.picture.height),
      scale,
    };
    this.#onMove();
  }

  pan(dx: number, dy: number): void {
    this.moveTo({ ...this.view, x: this.view.x + dx, y: this.view.y + dy });
  }

  /** The point of the stage stays where it is. */
  zoom(factor: number, fixed: Point = { x: this.#stage.clientWidth / 2, y: this.#stage.clientHeight / 2 }): void {
    const { x, y, scale: old } = this.view;
    const scale = Math.max(Math.min(0.5, this.#fittingScale), Math.min(MAX_SCALE, old * factor));
    this.moveTo({ x: fixed.x - ((fixed.x - x) * scale) / old, y: fixed.y - ((fixed.y - y) * scale) / old, scale });
  }

  centre({ x, y }: Point, scale = this.view.scale): void {
    this.moveTo({ x: this.#stage.clientWidth / 2 - x * scale, y: this.#stage.clientHeight / 2 - y * scale, scale });
  }

  fit(): void {
    this.centre({ x: this.picture.width / 2, y: this.picture.height / 2 }, this.#fittingScale);
  }

  /** All of the picture if it can then be read, and else its start. */
  open(first: Area | undefined): void {
    const scale = Math.max(READABLE, this.#fittingScale);
    const spare = this.#stage.clientWidth - this.picture.width * scale;
    this.moveTo({ x: Math.max(MARGIN, spare / 2), y: MARGIN, scale });
    if (first) this.reveal(first);
  }

  /** Moves as little as it takes. What is far away is centred, and with `toRead` enlarged. */
  reveal(box: Area, toRead = false): void {
    const { area, view } = this;
    const margin = MARGIN / view.scale;
    const shift = (start: number, size: number, from: number, room: number): number =>
      Math.max(from + margin - start, Math.min(0, from + room - margin - start - size));
    const [dx, dy] = [shift(box.x, box.width, area.x, area.width), shift(box.y, box.height, area.y, area.height)];
    if (toRead && (view.scale < READABLE || dx !== 0 || dy !== 0))
      this.centre(middleOf(box), Math.max(view.scale, READABLE));
    else this.pan(dx * view.scale, dy * view.scale);
  }

  /** Dragging pans, two fingers pinch, the wheel scrolls, and Ctrl with the wheel zooms. */
  followPointer(onClick: (point: Point) => void): void {
    const stage = this.#stage;
    const pointers = new Map<number, Point>();
    let travelled = 0;
    stage.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, this.#onStage(event));
      travelled = pointers.size > 1 ? Infinity : 0;
    });
    stage.addEventListener('pointermove', (event) => {
      const [from, to] = [pointers.get(event.pointerId), this.#onStage(event)];
      if (!from) return;
      const other = [...pointers.values()].find((point) => point !== from);
      pointers.set(event.pointerId, to);
      travelled += distance(from, to);
      if (other) this.zoom(distance(other, to) / Math.max(1, distance(other, from)), other);
      else this.pan(to.x - from.x, to.y - from.y);
    });
    stage.addEventListener('pointerup', (event) => {
      if (pointers.delete(event.pointerId) && travelled < 5) onClick(this.pointOf(event));
    });
    stage.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
    stage.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
  }

  /** Where in the picture the mouse is. */
  pointOf(event: MouseEvent): Point {
    const [{ x, y }, { view }] = [this.#onStage(event), this];
    return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale };
  }

  #onStage({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey)
      this.zoom(Math.exp(-Math.max(-25, Math.min(25, dy)) / 100), this.#onStage(event));
    else if (event.shiftKey && dx === 0) this.pan(-dy, 0);
    else this.pan(-dx, -dy);
  }
}

export function middleOf({ x, y, width, height }: Area): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function overlap(a: Area, b: Area): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}
