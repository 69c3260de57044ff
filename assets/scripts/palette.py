"""The materials. Those that the game tints carry the first look's colours, for other viewers."""

from shapes import Material

MAIN = Material("main", 0xF54A1A)
ENAMEL = Material("main enamel", 0xF54A1A, shine=0.7)
TRIM = Material("trim", 0xFFD28A)
BRIGHT_TRIM = Material("trim bright", 0xFFD28A, shine=0.6, glow=0.25)
STEEL = Material("steel", 0xCBD5E8, shine=1)
GOLD = Material("gold", 0xF7BE4A, shine=1)
LEATHER = Material("leather", 0x86543C)
CLOTH = Material("cloth", 0x414872)
SHADOW = Material("shadow inlay", 0x0E1026)
EYE = Material("eye inlay", 0xFFF6D2, glow=1)
GASH = Material("gash inlay", 0xFF3050, glow=1)
GASH_CORE = Material("gash core inlay", 0xFFE9C8, glow=1)
BLADE = Material("blade", 0xB4CCF0, shine=1, glow=0.35)
EDGE = Material("edge", 0xF0FBFF, shine=1, glow=0.85)
MOONSTONE = Material("moonstone", 0x6FE0FF, shine=1, glow=0.9)
