"""The same seven picks on `small_history`, in many layouts."""

import csv
import io
import re
from datetime import date

from openpyxl import Workbook

# Ace: 4 + 3 + void + 2. Zoë: 0 + 1 + 4.
GRID = """Event,Date,Fight,Ace,Zoë
UFC 901,2023-03-09,Alder vs Birch,alder KO 2,Birch dec
,,Cedar vs ODell,o'dell UD,"Dov, sub, 1"
,,Elm vs Fir,Elm dec,-
,,,,
UFC Vegas 12,2023-09-03,Hazel v Gum,Hazel sub 3,hazel by rnc R1
"""
LIST = """Event,Date,Fight,Player,Winner,Method,Round
UFC 901,2023-03-09,Ann Alder vs. Bea Birch,Ace,Ann Alder,KO/TKO,2.0
UFC 901,2023-03-09,Ann Alder vs. Bea Birch,Zoë,Bea Birch,Decision,
UFC 901,2023-03-09,Cal Saint Cedar vs. Dov O'Dell,ACE,Dov O'Dell,Decision,N/A
UFC 901,2023-03-09,Cal Saint Cedar vs. Dov O'Dell,Zoë,Dov O'Dell,Submission,1
UFC 901,2023-03-09,Eli Elm vs. Fay Fir,Ace.,Eli Elm,Decision,
Gum vs Hazel,,Gus Gum vs. Hal Hazel,Ace,Hal Hazel,Submission,3
Gum vs Hazel,,Gus Gum vs. Hal Hazel,Zoë,Hal Hazel,Submission,1
"""
OTHER_LAYOUTS = {
    "no fight column": """Card,Name,Pick
901,Ace,Alder KO 2
901,Ace,ODell dec
901,Ace,Elm
901,Zoë,Birch dec
901,Zoë,ODell sub 1
Hazel,Ace,Hazel sub 3
Hazel,Zoë,Hazel sub 1
""",
    "events as headings, no header words": """Our league
UFC 901,Ace,Zoë
Main card,,
Alder (c) vs Birch,alder KO 2,Birch dec
St Cedar - O'Dell,dov dec,dov sub 1
Elm vs Fir,Elm,
UFC Fight Night: Gum vs Hazel,Zoë,Ace
Gum vs Hazel,hal sub 1,hal sub 3
""",
    "three columns a player": """,,Ace,,,Zoë,,,Result,
Event,Fight,Winner,Method,Round,Winner,Method,Round,Winner,Method
UFC 901,Alder vs Birch,Alder,KO,2,Birch,Dec,,Alder,KO
,Cedar vs O'Dell,O'Dell,Dec,,O'Dell,Sub,1,O'Dell,Dec
,Elm vs Fir,Elm,,,,,,,
Gum,Gum vs Hazel,Hazel,Sub,3,Hazel,Sub,1,Hazel,Sub
""",
    "a form, a row a pick": """Timestamp,Your name,Event,Fight,Who wins?,Finish,Which round?
3/8/2023 18:03,Ace,901,Alder vs Birch - title fight,Alder,KO/TKO,2
3/8/2023 18:03,Ace,901,Cedar vs O'Dell II,O'Dell,Decision,
3/8/2023 18:03,Ace,901,Elm vs Fir,Elm,,
3/8/2023 18:03,Zoë,901,Elm vs Fir,DNP,,
3/8/2023 18:09,Zoë,901,Alder vs Birch,Birch,Decision,
3/8/2023 18:09,Zoë,901,Cedar vs O'Dell,O'Dell,Submission,1
9/1/2023 10:00,Ace,Gum,Gum vs Hazel,Hazel,Submission,3
9/1/2023 10:00,Zoë,Gum,Gum vs Hazel,Hazel,Submission,1
""",
    "a form, a column a fight": """UFC 901
Timestamp,Name,Alder vs Birch,Cedar vs O'Dell,Elm vs Fir
3/8/2023 18:03,Ace,Alder KO 2,O'Dell dec,Elm
3/8/2023 18:09,Zoë,Birch dec,Dov sub 1,
,Result,Alder KO 2,O'Dell dec,draw
UFC Fight Night: Gum vs Hazel
Name,Gum vs Hazel,Method,Round
Ace,Hazel,Sub,3
Zoë,Hazel,Sub,1
,Total,,4
""",
    "corners": """When,Red corner,Blue corner,Ace,Zoë,Result
9 March,Alder,Birch,Alder KO 2,Birch dec,Alder KO 2
,Cedar,O'Dell,Dov dec,Dov sub 1,
,Elm,Fir,Elm,,draw
Sep 4,Gum,Hazel,Hazel sub 3,Hazel sub 1,
""",
    "the event in the corner": """UFC 901,Fighter A,Fighter B,Winner,Ace,Zoë
,Alder,Birch,Alder,The Axe KO 2,Birch dec ❌
,Cedar,O'Dell,O'Dell,Dov dec ✅,Dov sub 1
,Elm,Fir,Draw,Elm,
,,,Total,7,1

UFC Paris,Fighter A,Fighter B,Winner,Zoë,Ace
,Gum,Hazle,Hazel,Nutcracker sub 1,Hazle sub 3
""",
    "the header again, straight after a row": """Event,Fight,Winner,Ace,Zoë
UFC 901,Alder vs Birch,Alder,Alder KO 2,Birch dec
,Cedar vs O'Dell,O'Dell,Dov dec,Dov sub 1
,Elm vs Fir,,Elm,
Event,Fight,Winner,Ace,Zoë
Vegas 12,Gum vs Hazel,Hazel,Hazel sub 3,Hazel sub 1
""",
    "a database's table": """\
id,user_id,userName,bout,a,b,picked_fighter,pick_method,pick_round,winner,created_at
1,7,Ace,f0,Ann Alder,Bea Birch,a,KO_TKO,2,a,2023-03-08T10:00:00Z
2,7,Ace,f1,Cal Saint Cedar,Dov O'Dell,b,DEC,1,b,2023-03-08T10:00:00Z
3,7,Ace,f2,Eli Elm,Fay Fir,a,NULL,0,,2023-03-08T10:00:00Z
4,8,Zoë,f0,Ann Alder,Bea Birch,b,DEC,NULL,a,2023-03-08T10:00:00Z
5,8,Zoë,f1,Cal Saint Cedar,Dov O'Dell,b,SUB,1,b,2023-03-08T10:00:00Z
6,7,Ace,f0,Gus Gum,Hal Hazel,b,SUB,3,b,2023-09-01T10:00:00Z
7,8,Zoë,f0,Gus Gum,Hal Hazel,b,SUB,1,b,2023-09-01T10:00:00Z
""",
    "events over fights, and no heading for the names": """,UFC 901,,,UFC Paris
,Alder v Birch,Cedar vs O'Dell,Elm vs Fir,Gum vs Hazel
Ace,Alder KO 2,Dov dec,Elm,Hazel sub 3
Zoë,Birch dec,Dov sub 1,-,Hazel sub 1
Results,Alder KO 2,Dov dec,Draw,Hazel sub 1
""",
    "a form's questions": """\
Timestamp,Email,Who are you?,Who wins: Alder (9-0) vs. Birch?,How?,Round,Co-main,Elm vs Fir
3/8/2023 18:03,a@example.org,Ace,Ann Alder,KO/TKO,Round 2,,Eli Elm
3/8/2023 18:09,z@example.org,Zoë,Bea Birch,Decision,Round 1,,

Timestamp,Name,Main event,Main event method,Fight 2,Fight 2 method
3/8/2023 18:03,Ace,,,O'Dell,Decision
3/8/2023 18:09,Zoë,,,O'Dell,Sub 1
9/2/2023 10:00,Ace,Hazel,Sub 3,,
9/2/2023 10:00,Zoë,Hazel,Sub 1,,
""",
    "a row a fighter": """Event,Fighter,Ace,Zoë
UFC 901,Alder,KO 2,
,Birch,,dec
,Cedar,,
,O'Dell,dec,sub 1
,Elm,x,
Gum vs Hazel,Hazel,sub 3,sub 1
""",
    "a row a part": """UFC 901,Ace,Zoë
Alder vs Birch,Alder,Birch
Method,KO,Decision
Round,2,-
Cedar vs O'Dell,O'Dell,O'Dell
Method,Decision,Sub
Round,,1
Elm vs Fir,Elm,
UFC Paris
Gum vs Hazel,Hazel,Hazel
How,Sub,Sub
Round,3,1
""",
    "a card's picks in one cell": """Event,Member,Picks
UFC 901,Ace,"Alder KO 2, O'Dell dec, Elm"
UFC 901,Zoë,"Birch dec
O'Dell sub 1"
Gum vs Hazel,Ace,Hazel sub 3
Gum vs Hazel,Zoë,Hazel sub 1
""",
    "a table a player": """Ace's picks
Fight,Pick
Alder vs Birch,Alder KO 2
Cedar vs O'Dell,Dov dec
Elm vs Fir,Elm
Gum vs Hazel,Hazel sub 3
Zoë's picks
Fight,Pick
Alder vs Birch,Birch dec
Cedar vs O'Dell,Dov sub 1
Gum vs Hazel,Hazel sub 1
""",
    "side by side": """UFC 901,Ace,Zoë,,UFC Paris,Ace,Zoë,,Name,Total
Alder vs Birch,Alder KO 2,Birch dec,,Gum vs Hazel,Hazel sub 3,Hazel sub 1,,,
Cedar vs O'Dell,Dov dec,Dov sub 1,,,,,,,
Elm vs Fir,Elm,,,,,,,,
""",
    "a list with headings in another language": """Evento,Pelea,Jugador,Ganador
UFC 901,Alder vs Birch,Ace,Alder KO 2
UFC 901,Alder vs Birch,Zoë,Birch dec
UFC 901,Cedar vs O'Dell,Ace,Dov dec
UFC 901,Cedar vs O'Dell,Zoë,Dov sub 1
UFC 901,Elm vs Fir,Ace,Elm
UFC 901,Elm vs Fir,Zoë,
UFC Paris,Gum vs Hazel,Ace,Hazel sub 3
UFC Paris,Gum vs Hazel,Zoë,Hazel sub 1
""",
    "a column an event": """Player,UFC 901,UFC Fight Night: Gum vs Hazel
Ace,"Alder KO 2, O'Dell dec, Elm",Hazel sub 3
Zoë,"Birch dec, O'Dell sub 1",Hazel sub 1
""",
    "corners as rows, under their events": """Event,UFC 901,UFC 901,UFC 901,UFC Paris
Red corner,Alder,Cedar,Elm,Gum
,vs,vs,vs,vs
Blue corner,Birch,O'Dell,Fir,Hazel
Ace,Alder KO 2,Dov dec,Elm,Hazel sub 3
Zoë,Birch dec,Dov sub 1,,Hazel sub 1
""",
    "each name once, above its picks": """Player,Bout,Prediction
Ace
,Alder vs Birch,Alder KO 2
,Cedar vs O'Dell,Dov dec
,Elm vs Fir,Elm
,Gum vs Hazel,Hazel sub 3
Zoë
,Alder vs Birch,Birch dec
,Cedar vs O'Dell,Dov sub 1
,Gum vs Hazel,Hazel sub 1
""",
    "merged cells in a list": """Event,Fight,Player,Prediction,Actual winner,Method,Round
UFC 901,Alder vs Birch,Ace,Alder KO 2,Alder,KO,2
,,Zoë,Birch dec,Alder,KO,2
,Cedar vs O'Dell,Ace,Dov dec,O'Dell,Dec,3
,,Zoë,Dov sub 1,O'Dell,Dec,3
,Elm vs Fir,Ace,Elm,,,
Paris,Gum vs Hazel,Ace,Hazel sub 3,Hazel,Sub,1
,,Zoë,Hazel sub 1,Hazel,Sub,1
""",
}


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def as_xlsx(**tabs):
    book, out = Workbook(), io.BytesIO()
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows_of(text):
            tab.append([date.fromisoformat(c) if re.fullmatch(r"[\d-]{10}", c) else c or None for c in row])
    book.save(out)
    return out.getvalue()
