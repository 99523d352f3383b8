#!/usr/bin/env python3
"""Prints the coefficients of lobe_albedo() in brdf.glsl and of sheen_albedo() in layers/sheen.glsl.

It needs NumPy, and is not part of the build.
"""
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def integrate(n_v: float, roughness: float, side: int = 192) -> tuple[float, float]:
    """The GGX lobe's integral, and that of its part weighted by Schlick's (1 - v.h)^5, by visible normals."""
    alpha = roughness**2
    u, w = np.meshgrid((np.arange(side) + 0.5) / side, (np.arange(side) + 0.5) / side)
    view = np.array([np.sqrt(1 - n_v**2), 0, n_v])
    stretch = np.array([alpha, alpha, 1])
    stretched = view * stretch / np.linalg.norm(view * stretch)
    z = (1 - u) * (1 + stretched[2]) - stretched[2]
    ring = np.sqrt(1 - z**2)
    half = (np.stack([ring * np.cos(np.pi * w), ring * np.sin(np.pi * w), z], -1) + stretched) * stretch
    half /= np.linalg.norm(half, axis=-1, keepdims=True)
    v_h = half @ view
    n_l = np.maximum(2 * v_h * half[..., 2] - n_v, 0)
    root_v, root_l = (np.sqrt(c**2 * (1 - alpha**2) + alpha**2) for c in (n_v, n_l))
    weight = n_l * (n_v + root_v) / (n_l * root_v + n_v * root_l)
    return float(weight.mean()), float((weight * (1 - v_h) ** 5).mean())


def sheen_masking(cosine: Array, alpha: float) -> Array:
    rough = np.array([21.5473, 3.82987, 0.19823, -1.97760, -4.32054])
    smooth = np.array([25.3245, 3.32435, 0.16801, -1.27393, -4.85967])
    a, b, c, d, e = rough + (smooth - rough) * (1 - alpha) ** 2
    nearer_end, middle = (a / (1 + b * x**c) + d * x + e for x in (np.minimum(cosine, 1 - cosine), 0.5))
    masking: Array = np.exp(np.where(cosine < 0.5, nearer_end, 2 * middle - nearer_end))
    return masking


def integrate_sheen(n_v: float, roughness: float, side: int = 128) -> float:
    """The integral of Conty and Kulla's sheen, which passes 1 at the rim of a smooth one, limited to that."""
    alpha = roughness**2
    n_l, turn = np.meshgrid((np.arange(side) + 0.5) / side, np.pi * (np.arange(side) + 0.5) / side)
    l_v = n_l * n_v + np.sqrt((1 - n_l**2) * (1 - n_v**2)) * np.cos(turn)
    sine_squared = np.maximum(1 - (n_l + n_v) ** 2 / (2 + 2 * l_v), 0)
    unmasked = 1 / (1 + sheen_masking(np.array(n_v), alpha) + sheen_masking(n_l, alpha))
    return min(float(((2 + 1 / alpha) * sine_squared ** (0.5 / alpha) * unmasked).mean()) / (4 * n_v), 1)


def fit(terms: Array, values: Array, importance: Array) -> tuple[Array, Array]:
    """Numerator and denominator by Levenberg-Marquardt. The denominator's terms are squares, so it has no pole."""
    count = terms.shape[1]

    def residual(p: Array) -> Array:
        return (terms @ p[:count] / (terms @ p[count:] ** 2) - values) * importance

    p = np.concatenate([np.linalg.lstsq(terms, values, rcond=None)[0], [1], np.full(count - 1, 0.3)])
    damping = 1.0
    for _ in range(2000):
        r = residual(p)
        jacobian = np.stack([(residual(p + step) - r) / 1e-7 for step in np.eye(2 * count) * 1e-7], -1)
        trial = p - np.linalg.solve(jacobian.T @ jacobian + damping * np.eye(2 * count), jacobian.T @ r)
        better = np.linalg.norm(residual(trial)) < np.linalg.norm(r)
        p, damping = (trial, max(damping / 3, 1e-9)) if better else (p, min(damping * 4, 1e9))
    scale = (p[count:] ** 2).max()
    return p[:count] / scale, p[count:] ** 2 / scale


def report(name: str, terms: Array, values: Array, n_v: Array) -> None:
    above, below = fit(terms, values, np.sqrt(n_v))
    error = np.abs(terms @ above / (terms @ below) - values)
    print(name, np.round(above, 5), np.round(below, 5), f"worst {error[n_v > 0.1].max():.4f}", sep="\n  ")


def main() -> None:
    x, r = (grid.ravel() for grid in np.meshgrid(np.linspace(0.01, 1, 34), np.linspace(0.03, 1, 34)))
    exact = np.array([integrate(n_v, roughness) for n_v, roughness in zip(x, r)])
    a = r**2
    terms = np.stack([x**0, x, x**2, a, a * x, a * x**2, a**2, a**2 * x], -1)
    for name, values in zip(("total", "fresnel"), exact.T):
        report(name, terms, values, x)

    r = np.maximum(r, 0.07)
    sheen = np.array([integrate_sheen(n_v, roughness) for n_v, roughness in zip(x, r)])
    report("sheen", np.stack([x**i * r**k for k in range(4) for i in range(3)], -1), sheen, x)


if __name__ == "__main__":
    main()
