"""Users' files into facts: `formats` gives cells, `headers` finds columns, `sheet` reads values, `kinds` make facts."""
