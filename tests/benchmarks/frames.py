"""The CPU time of one full frame, beside matplotlib blitting the same picture with its points cached."""

import time

import numpy as np
from rig import cost, load, open_window, paint, spin, table
from scipy.special import expit


def matplotlib_frame(frame):
    """Shading, line and both curves are redrawn. It takes no step and has no readouts, which favours it."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasQTAgg(Figure(figsize=(12.8, 7.2), dpi=100, layout="tight"))
    axes = canvas.figure.subplot_mosaic("AB;AC", width_ratios=(54, 46))
    data, history = frame.scene.data, frame.history
    grid = np.linspace(-6, 6, 100)
    axes["A"].scatter(*data.x.T, c=data.y, s=12)
    shading = axes["A"].imshow(
        np.zeros((100, 100)), extent=(-6, 6, -6, 6), vmin=0, vmax=1, alpha=0.4, animated=True, aspect="auto"
    )
    (line,) = axes["A"].plot([-6, 6], [0, 0], lw=2.3, animated=True)
    curves = [axes[name].plot(history.values[:100, k], lw=2.2, animated=True)[0] for name, k in (("B", 0), ("C", 2))]
    canvas.show()
    spin(0.3)
    canvas.draw()
    background = canvas.copy_from_bbox(canvas.figure.bbox)

    def draw(k):
        b, w1, w2 = history.thetas[k]
        canvas.restore_region(background)
        shading.set_data(expit(b + w1 * grid + w2 * grid[::-1, None]))
        line.set_ydata([(-b + 6 * w1) / w2, (-b - 6 * w1) / w2])
        for curve, measure in zip(curves, (0, 2), strict=True):
            curve.set_data(np.arange(100), history.values[k : k + 100, measure])
        for artist in (shading, line, *curves):
            artist.axes.draw_artist(artist)
        canvas.blit(canvas.figure.bbox)

    milliseconds = cost(draw, 100, time.process_time)
    canvas.close()
    return milliseconds


def frame_cost(window, step):
    window.workspace.session.go_to(step, 60)
    paint()
    return cost(
        lambda _: window.workspace.playback.session.go_to(window.workspace.session.scene.offset + 1),
        300,
        time.process_time,
    )


def main():
    window, rows = open_window(), []
    for size, step in ((100, 100), (100, 1_000_000), (10_000, 100), (100_000, 100)):
        load(window, size, "separable" if size == 100 else "overlapping", learning_rate=0.1 if size == 100 else 0.02)
        ours = frame_cost(window, step)
        theirs = matplotlib_frame(window.workspace.session.frame)
        rows.append([f"{size:,}", f"{step:,}", f"{ours:.2f} ms", f"{theirs:.1f} ms", f"{theirs / ours:.1f}x"])
    spin(3)  # past the autosave and any message
    began = time.process_time()
    spin(3)
    rows.append(["paused, over 3 s", "", f"{1000 * (time.process_time() - began):.2f} ms", "", ""])
    table("A full frame", ["Points", "From step", "Logit Lab", "Blitted matplotlib", "Cheaper by"], rows)


if __name__ == "__main__":
    main()
