#pragma once

#include <string_view>

// Model-written screens in the games' layouts, for tests and benchmarks.
namespace polyrules::screens {

inline constexpr std::string_view kMenuOverMap = R"screen(                                  Weapons
                                  a - a blessed +2 mace (weapon in hand)
  ----------                      Armor
  |..d..%..|        ####      d - b - an uncursed +0 robe (being worn)
  |.@..a...-########   #     ---- Rings
  |..ooO...|           ###### 3 # k - a +2 ring of gain constitution (on left hand)
  ----------                      Tools
                                  f - 2 unicorn horns
                           .aA.   g - a sack called junk, mostly
         lol                      (end)
                       |..Dog..|

Ada the Acolyte            St:18/30 Dx:9 Co:15 In:8 Wi:17 Ch:11  Lawful
Dlvl:6 $:0 HP:19(41) Pw:7(22) AC:8 Xp:5/201 T:3210 Hungry Conf
)screen";

inline constexpr std::string_view kPileOverStatus =
    R"screen(                             There is a fountain here.
   ------                    Things that are here:
   |..@.|                d - a newt corpse
   |....|                  4 12 darts
   ------                    a milky potion (for sale, 133 zorkmids)
Bo the Digger      St:12 Dx: 3 apples
Dlvl:2 $:9 HP:11(14) Pw:1(1) --More--
)screen";

inline constexpr std::string_view kPanes =
    R"screen(┌──────────────────────────────┐┌──────────────────────────────┐
│You see here a dart.          ││Weapons                       │
│q - an apple.                 ││a) +0 spear (weapon in hand)  │
│For what do you wish? a horse ││Comestibles                   │
└──────────────────────────────┘│q) apple                      │
┌──────────────────────────────┐│Armor                         │
│    ┌────┐                    ││c) cursed -1 dwarvish iron hel│
│    │·@f·│                    ││                              │
└──────────────────────────────┘│                              │
┌──────────────────────────────┐│                              │
│Cy the Troll  St:18/** Co:16  ││                              │
│Dlvl:4 HP:20(33) AC:4 HD:7    ││                              │
└──────────────────────────────┘└──────────────────────────────┘
)screen";

inline constexpr std::string_view kDumpLog =
    R"screen(Unix NetHack Version 3.6.6 - last build Sat Mar  7 10:00:00 2020.

dee, chaotic male orcish Rogue

      -----
      |.@.|
      -----

Dee the Cutpurse     St:16 Dx:18 Co:13 In:9 Wi:9 Ch:6  Chaotic
Dlvl:5  $:0  HP:0(30) Pw:9(9) AC:7  Exp:4 T:2000

Latest messages:
 Things that are here:
 You see here a scroll of light.
 z - a dart.

Inventory:
 Tools
  e - an empty uncursed sack
  f - an uncursed sack containing 1 item
  g - a cursed sack containing 2 items
 Gems/Stones
  h - a blessed luckstone

Contents of the sack:
  an uncursed apple

Contents of the sack:
  3 uncursed potions of oil
  an uncursed bag of holding containing 1 item

Contents of the bag of holding:
  1,500 gold pieces

Dee the Rogue's attributes:

Final Characteristics:
 Your strength was 16 (peak:17, limit:18/50).

Final Attributes:
 You were poison resistant.
 You were telepathic.
 You could teleport.
 You were very lucky.
 You had extra luck.

Vanquished creatures:
  a gold golem
  2 rock moles

                       ----------
                      /   REST   \
                    |   killed by a  |
                    |   0 Au         |

Goodbye dee the Rogue...
)screen";

inline constexpr std::string_view kDiscoveries = R"screen(Discoveries

Weapons
* orcish dagger (crude dagger)
Scrolls
  scroll of identify (NR 9)
  scroll called 100 (FOOBIE BLETCH)
Rings
  ring of warning called mine (silver)
  ring called 200 (wooden)
Tools
  bag called junk
--More--
)screen";

inline constexpr std::string_view kOlderAttributes = R"screen(                    Base Attributes

                    Starting
                    name           : Eve
                    race           : doppelganger
                    role           : Ice Mage
                    gender         : female
                    alignment      : chaotic

                    Current
                    race           : xorn
                    role (base)    : Ice Mage
                    gender         : male
                    gender (base)  : female
                    alignment      : chaotic
                    (end)
)screen";

// A map, an inventory of two pages over it, and the map again.
inline constexpr std::string_view kTerminalOutput =
    "\x1b[H\x1b[2J\x1b[3;4H\x1b(0lq\x1b[3bk\x1b[4;4Hx~\x1b(B@\x1b[23;1HFay the Evoker  St:9 Co:12"
    "\x1b[24;1HDlvl:1 $:0 HP:9(12) AC:9 T:5\x1b[H\x1b[2J \x1b[7mWands\x1b[0m\r\n"
    " c - a wand of cold (0:5)\r\n (1 of 2)\x1b[H\x1b[2J d - a lamb\bp\r\n (2 of 2)\x1b[H\x1b[2J"
    "\x1b[23;1HFay the Evoker  St:9 Co:12\x1b[24;1HDlvl:1 $:0 HP:9(12) AC:9 T:5\x1b[24;15H3";

}  // namespace polyrules::screens
