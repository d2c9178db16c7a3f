// When the page is painted. One paint answers all that have been asked for.

/** Milliseconds for which news can wait. */
const newsInterval = 200;

export class Painter {
  private frame = 0;
  private timer = 0;

  constructor(private readonly paint: () => void) {}

  now(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = this.timer = 0;
    this.paint();
  }

  soon(): void {
    this.frame ||= requestAnimationFrame(() => this.now());
  }

  later(): void {
    this.timer ||= window.setTimeout(() => this.soon(), newsInterval);
  }
}
