"""Invented names, all distinct."""

import numpy as np
import polars as pl

ONSETS = ("B", "Br", "D", "Dr", "F", "G", "H", "J", "K", "Kv", "L", "M", "N", "P", "Qu", "R", "S", "T", "V", "Z")
VOWELS = ("a", "e", "i", "o")
MIDDLES = ("l", "lv", "mb", "nd", "nv", "r", "rk", "rv", "sk", "st", "x", "z", "lt", "v")
ENDINGS = ("ik", "ix", "ora", "eon", "ium", "ara", "io", "yx", "ano", "uva")
TAILS = ("", *(first + second for first in "bdfgklmnprstvz" for second in ("a", "e", "i", "o", "u", "y", "en", "ar")))
FIRM_WORDS = ("Ventures", "Capital", "Partners")


def companies(random: np.random.Generator, count: int) -> pl.Series:
    stems = [
        onset + vowel + middle + end for onset in ONSETS for vowel in VOWELS for middle in MIDDLES for end in ENDINGS
    ]
    tails = -(-count // len(stems))
    tail, stem = np.divmod(random.choice(len(stems) * tails, count, replace=False), len(stems))
    return pl.Series(stems)[stem] + pl.Series(TAILS)[tail]


def investors(random: np.random.Generator, count: int) -> pl.Series:
    return companies(random, count) + "holm " + pl.Series(FIRM_WORDS)[random.integers(len(FIRM_WORDS), size=count)]
