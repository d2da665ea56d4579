"""Stat blocks of our own making, in the forms that GMs paste."""
# ruff: noqa: E501

import re

FEN_STALKER = """Fen Stalker CR 4
XP 1,200
NE Large aberration
Init +3; Senses darkvision 60 ft.
---- Defense ----
AC 18, touch 12, flat-footed 15 (+3 Dex, +6 natural, –1 size)
hp 45 (6d8+18)
Fort +5, Ref +5, Will +6; DR 5/cold iron; Immune poison; Resist acid 10
---- Offense ----
Speed 40 ft.
Melee bite +8 (1d8+4/19–20 plus poison), 2 claws +8 (1d6+4)
Space 10 ft.; Reach 10 ft.
---- Statistics ----
Str 19, Dex 16, Con 16, Int 6, Wis 13, Cha 9
Base Atk +4; CMB +9; CMD 22"""

GATE_CAPTAIN = """Gate Captain (CR 7)
Male human fighter 8
LN Medium humanoid
Init +1
DEFENSE
AC 21, touch 11
hp 72 (8 HD; 8d10+24)
OFFENSE
Spd 20 ft.
Melee +1 halberd +14/+9 (1d10+8/x3) or dagger +12/+7 (1d4+4)
Ranged longbow +9/+4 (1d8)"""

MARSH_CAT = "marsh cat HD 3 AC 6 1d3/1d3/1d8 + pounce F2 MV 15 ML 8 XP 300"

BOG_BOAR = """Bog Boar
Armor Class: 13
Hit Dice: 3
No. of Attacks: 1 tusk
Damage: 2d4
Movement: 50' (10')"""

CAVE_HYDRA = "Cave Hydra: AC 5 [14], HD 5 to 8 (22 / 27 / 31 / 36hp), Att 1 × bite (1d10)"

MIRE_MOULD = "Mire Mould\nArmour Class No hit roll required\nHit Dice 2 (9hp)"

TUNNEL_CHIEF = """Tunnel Chief
Medium humanoid (kobold)
Armor Class 16 (scale mail)
Hit Points 33 (6d8+6)
Speed 30 ft.
STR DEX CON INT WIS CHA
9(-1) 16(+3) 12(+1) 10(+0) 9(-1) 13(+1)
Actions
Multiattack. It makes two pick attacks.
Pick. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8+3) piercing damage."""

CINDER_DRAKE = """CINDER DRAKE CR 6
XP 2,400
CE Large dragon (ﬁ re)
Init +5; Senses darkvision 60 ft., scent;
Perception +10
DEFENSE
AC 19, touch 10, ﬂ at-footed 18 (+1 Dex, +9 natural,
–1 size)
hp 68 (8d12+16); regeneration 2 (cold or acid)
Fort +8, Ref +7, Will +5
Immune ﬁ re, paral-
ysis, sleep; Resist electricity 5; SR 17
Weaknesses vulnerability to cold
OFFENSE
Speed 20 ft., ﬂ y 60 ft. (average)
Melee bite +12 (2d6+5/19–
20 plus 1d6 ﬁ re and paralysis), tail
slap +7 (1d8+2)
Special Attacks breath weapon (30-ft. cone, 5d6 ﬁ re damage, Reﬂ ex DC 16 half,
usable every 1d4 rounds), paralysis (1d4 rounds, DC 15)
TACTICS
Base Statistics When calm it has AC 21, touch 12; hp 52; Melee bite +10 (2d6+3); Str 17, Dex 13.
STATISTICS
Str 21, Dex 13, Con 14, Int 9, Wis 10, Cha 11
Base Atk +8; CMB +14; CMD 25
Feats Power Attack, Improved Initiative
SPECIAL ABILITIES
Speed Surge (Ex) Three times a day it takes an extra move. Its eggs have AC 5, hp 3."""

TOLL_KEEPER = """Toll Keeper
Female half-orc rogue 3/fighter 2
NE Medium humanoid (human, orc)
Init +3; Senses Perception +7
--------------------
Defense
--------------------
AC 18, touch 13, flat-footed 15 (+4 armor, +3 Dex, +1 shield)
hp 38 (5 HD; 3d8+2d10+10)
Fort +6, Ref +6 (+1 bonus vs. traps), Will +1 (+1 vs. fear)
Defensive Abilities evasion, orc ferocity
--------------------
Offense
--------------------
Speed 30 ft.
Melee mwk rapier +8 (1d6+2/18-20) or
   unarmed strike +7 (1d3+2 nonlethal)
Ranged composite shortbow +7 (1d6+2/×3)
Special Attacks sneak attack +2d6
--------------------
Statistics
--------------------
Str 14, Dex 17, Con 14, Int 10, Wis 10, Cha 8
Base Atk +4; CMB +6; CMD 19
Hero Lab and the Hero Lab logo are Registered Trademarks"""

CRYPT_APE = """Crypt Ape, Large
Large Undead (Evil)
Hit Dice:\t6d12+3 (42 hp)
Initiative:\t+2
Speed:\t30 ft. (6 squares), climb 30 ft.
Armor Class:\t16 (–1 size, +2 Dex, +5 natural), touch 11, flat-footed 14
Base Attack/Grapple:\t+3/+12
Attack:\tClaw +7 melee (1d6+5)
Full Attack:\t2 claws +7 melee (1d6+5) and bite +2 melee (1d8+2 plus 1d4 cold); or rock +4 ranged (2d4+5)
Space/Reach:\t10 ft./10 ft.
Special Attacks:\tRend 2d6+7
Special Qualities:\tDamage reduction 5/silver or good, fast healing 1, resistance to cold 10 and fire 5, undead traits
Saves:\tFort +2, Ref +4, Will –1
Abilities:\tStr 21, Dex 15, Con —, Int —, Wis 12, Cha 7
Feats:\tFlyby Attack, Toughness
Challenge Rating:\t4"""

RIME_WYRM = """## Rime Wyrm
*Huge dragon, neutral evil*
___
- **Armor Class** 17 (natural armor)
- **Hit Points** 126 (12d12 + 48)
- **Speed** 0 ft., fly 60 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|22 (+6)|10 (+0)|18 (+4)|8 (−1)|12 (+1)|11 (+0)|

- **Saving Throws** Dex +3, Con +7
- **Damage Vulnerabilities** fire
- **Damage Immunities** cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered
- **Condition Immunities** charmed, grappled
- **Senses** passive Perception 11
- **Challenge** 8 (3,900 XP)

***Ice Walk.*** It crosses ice at full Speed 60 ft.

### Actions
***Multiattack.*** The wyrm makes three attacks: one with its bite and two with its claws.

***Bite.*** *Melee Weapon Attack:* +9 to hit, reach 10 ft., one target. *Hit:* 17 (2d10 + 6) piercing damage plus 4 (1d8) cold damage.

***Claw.*** *Melee Weapon Attack:* +9 to hit, reach 5 ft., one target. *Hit:* 13 (2d6 + 6) slashing damage. The target must succeed on a DC 16 Strength saving throw or be knocked prone.

***Cold Breath (Recharge 5–6).*** It breathes frost in a 30-foot cone. Each creature there must make a DC 15 Constitution saving throw, taking 36 (8d8) cold damage on a failed save, or half as much on a successful one.

### Legendary Actions
***Tail Sweep.*** It makes a claw attack."""

ASH_WARDEN = """Ash Warden
Medium or Small Humanoid, Neutral
AC 16 Initiative +2 (12)
HP 52 (8d8 + 16)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 14 +2 +4 Con 14 +2 +2
Int 10 +0 +0 Wis 12 +1 +3 Cha 9 −1 −1
Resistances Fire
Immunities Poison; Frightened, Poisoned
Senses Passive Perception 11
CR 3 (XP 700; PB +2)
Actions
Multiattack. The warden makes two attacks, using Ember Blade or Sling in any combination.
Ember Blade. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage plus 3 (1d6) Fire damage.
Sling. Ranged Attack Roll: +4, range 30/120 ft. Hit: 4 (1d4 + 2) Bludgeoning damage.
Ash Cloud (1/Day). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 10 (3d6) Fire damage. Success: Half damage."""

MOSS_OGRE = """MOSS OGRE
FREQUENCY: Rare
NO. APPEARING: 1-4
ARMOR CLASS: 4
MOVE: 12"
HIT DICE: 6 + 2
% IN LAIR: 30%
TREASURE TYPE: C
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 2-5/2-5/2-12
SPECIAL ATTACKS: Nil
SPECIAL DEFENSES: +1 or better weapon to hit
MAGIC RESISTANCE: Standard
INTELLIGENCE: Low
ALIGNMENT: Chaotic evil
SIZE: L (9' tall)
These brutes lurk in wet woods and their attacks do damage 3-18 to trees."""

REED_WYVERN = """Reed Wyvern
A thin flier that nests in the marsh and hunts at dusk.
Armor Class: 17 (s)
Hit Dice: 6* (+6)
No. of Attacks: 2 claws, 1 bite or breath, 1 stinger
Damage: 1d4 claw, 2d6 bite or breath, 1d6 + poison sting
Movement: 30' (10') Fly 80' (15')
Save As: Cleric: 5
Morale: 9"""

PIT_GNOLL = """Pit Gnoll
Medium-Size Humanoid
Hit Dice: 2d8+2 (11 hp)
Initiative: +0
Speed: 20 ft.
AC: 17 (+1 natural, +4 scale, +2 large shield)
Attacks: 2 claws +3 melee, bite -2 melee; or shortbow +1 ranged
Damage: Claw 1d4+2, bite 1d6+1; or shortbow 1d6
Saves: Fort +4, Ref +0, Will +0"""

REED_HAG = """REED HAG
A stooped crone who waits among the rushes.
AC 13, HP 22, ATK 2 claw +4 (1d6) or 1 dart (near) +2 (1d4), MV near (swim),
S +2, D +1, C +2, I +0, W +1, Ch -1, AL C, LV 5
Drown. DC 12 STR or be held under."""

EVERY = {name: text for name, text in dict(vars()).items() if name.isupper()}
_pieces = sorted({piece for text in EVERY.values() for piece in re.findall(r"\w+ ?|\W", text)})
_pieces += ["0", "999999", "٣", "²", "İ", "\ud7ff", "\0", "1d6+", "0d0", "()", " or ", "+1/", "**"]


def mangled(draw, most_repeats=30):
    """A block with parts cut out, and pieces of others put in, some many times over."""
    text = draw.choice([*EVERY.values()])
    for _ in range(draw.randint(1, 6)):
        at, start = draw.randrange(len(text) + 1), draw.randrange(len(text) + 1)
        piece = draw.choice([draw.choice(_pieces), text[start : start + draw.randint(1, 40)]])
        piece *= draw.choice([0, 1, 1, 1, 2, draw.randint(1, most_repeats)])
        text = text[:at] + piece + text[at + draw.choice([0, 0, 1, 8, 40]) :]
    return text
