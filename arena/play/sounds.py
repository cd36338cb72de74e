"""Synthesizes a few quiet chimes from their notes."""

import wave
from functools import cache
from io import BytesIO

import numpy as np

RATE = 22_050
LOUDEST = 0.12
"""The peak of every sound, as a share of full scale."""
GAP, RING = 0.07, 0.3
"""The seconds from one note to the next, and the seconds for which each rings."""

NOTES = {"click": (0,), "right": (3, 10), "wrong": (-9, -14), "done": (3, 7, 10, 15)}
"""Each note is a number of semitones above the A of 440 Hz."""
NAMES = tuple(NOTES)


@cache
def wav(name: str) -> bytes:
    """Return a sound as a WAV file, with one channel of 16 bits."""
    notes = NOTES[name]
    t = np.arange(round(RING * RATE)) / RATE
    fading = 60 if len(notes) == 1 else 16
    envelope = np.minimum(1, t / 0.004) * np.exp(-fading * t) * (1 - t / RING)
    gap = round(GAP * RATE)
    samples = np.zeros(len(t) + gap * (len(notes) - 1))
    for index, note in enumerate(notes):
        phase = 2 * np.pi * 440 * 2 ** (note / 12) * t
        samples[index * gap :][: len(t)] += envelope * (np.sin(phase) + 0.2 * np.sin(2 * phase))
    samples *= LOUDEST * 32_767 / np.abs(samples).max()
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples.astype(np.int16).tobytes())
    return file.getvalue()
