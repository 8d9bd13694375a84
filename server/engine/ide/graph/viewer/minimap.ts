import { element } from '../drawing/markup.ts';
import type { Camera } from './camera.ts';
import { svgOf } from './dom.ts';
import type { Scene } from './scene.ts';

const SIDE = 130;

/** The whole sheet in a corner, while the stage shows only a part of it. */
export class Minimap {
  readonly root = svgOf(element('svg', { class: 'minimap', 'aria-hidden': 'true', preserveAspectRatio: 'none' }));
  readonly #window = svgOf(element('rect', { class: 'window' }));
  readonly #camera: Camera;

  constructor(camera: Camera) {
    this.#camera = camera;
    const follow = (event: PointerEvent): void => {
      if (event.buttons !== 1) return;
      const { left, top, width, height } = this.root.getBoundingClientRect();
      const { picture } = camera;
      this.root.setPointerCapture(event.pointerId);
      camera.centre({
        x: ((event.clientX - left) / width) * picture.width,
        y: ((event.clientY - top) / height) * picture.height,
      });
    };
    this.root.addEventListener('pointerdown', follow);
    this.root.addEventListener('pointermove', follow);
  }

  show(scene: Scene): void {
    const { width, height } = scene.layout;
    const side = (size: number): string => `${Math.max(28, (SIDE * size) / Math.max(width, height))}px`;
    this.root.setAttribute('viewBox', `0 0 ${width} ${height}`);
    Object.assign(this.root.style, { width: side(width), height: side(height) });
    this.root.replaceChildren(...scene.outlines(), this.#window);
  }

  follow(): void {
    const { area, picture } = this.#camera;
    const seesAll =
      area.x <= 0 && area.y <= 0 && area.x + area.width >= picture.width && area.y + area.height >= picture.height;
    this.root.style.display = seesAll ? 'none' : '';
    for (const [name, value] of Object.entries(area)) this.#window.setAttribute(name, String(value));
  }
}
