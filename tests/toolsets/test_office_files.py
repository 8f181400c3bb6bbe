"""What the model reads of a document is what a person sees in it."""

import datetime
import io
import re
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
import xlwt
from benchmarks.samples import pdf
from PIL import Image

from first_agent import Agent, Limits, file_tools, record, run_tool
from first_agent.documents.archives import rewritten
from helpers import Scripted

NAMES = docx.oxml.ns.nsdecls("w", "m")


def read(path, part=1):
    return run_tool("read_file", {"path": path, "part": part}, file_tools("."))


def picture():
    Image.new("RGB", (9, 9)).save(saved := io.BytesIO(), "PNG")
    return saved


def run(text, form=""):
    return f'<w:r><w:rPr>{form}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def symbol(code, font="Symbol"):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(code, inside=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin">{inside}</w:fldChar></w:r>'
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{end}"


def box(state):
    return field("FORMCHECKBOX", f"<w:ffData><w:checkBox>{state}</w:checkBox></w:ffData>")


RUBY = f"<w:r><w:ruby><w:rt>{run('wàn')}</w:rt><w:rubyBase>{run('万')}</w:rubyBase></w:ruby></w:r>"
UP, DOWN = (f'<w:vertAlign w:val="{each}script"/>' for each in ("super", "sub"))


@pytest.mark.parametrize(
    "inside, seen",
    [
        (run("10") + run("-6", UP), "10⁻⁶"),
        (run("2") + run("n", UP) + run(" H") + run("2", DOWN) + run("O"), "2^(n) H₂O"),
        (run("25") + symbol("F0B1") + run("2 ") + symbol("F06D") + run("g"), "25±2 μg"),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"),
        (run("1") + symbol("F021", "Webdings") + run("2"), "1[symbol]2"),
        (run("90", "<w:strike/>") + run("75"), "~~90~~75"),
        (run("90", "<w:dstrike/>") + run("75"), "~~90~~75"),
        (run("3*4_a C:\\new [1]"), "3*4_a C:\\new [1]"),
        (run("10") + run("6", '<w:rStyle w:val="Power"/>'), "10⁶"),
        (run("5") + "<w:r><w:noBreakHyphen/></w:r>" + run("9"), "5-9"),
        (run("1") + run("99", "<w:vanish/>") + run("5"), "1[hidden text: 99]5"),
        (run("1") + run("5", '<w:vanish w:val="0"/>'), "15"),
        (run("3") + RUBY, "3万"),
        (run("1") + field("eq \\f(3,4)"), "1[a formula, in Word's code: eq \\f(3,4)]"),
        (box("<w:checked/>") + box('<w:default w:val="0"/>') + field("PAGE"), "☑☐"),
    ],
)
def test_a_word_file_keeps_its_numbers(inside, seen):
    document = docx.Document()
    power = document.styles.add_style("Power", docx.enum.style.WD_STYLE_TYPE.CHARACTER)
    power.font.superscript = True
    document.element.body.insert(0, docx.oxml.parse_xml(f"<w:p {NAMES}>{inside}</w:p>"))
    document.save("a.docx")
    assert read("a.docx") == seen


def test_a_word_file_keeps_its_clause_numbers_and_marks_its_pictures():
    document = docx.Document()
    for rule in ("Pay", "Leave"):
        document.add_paragraph(rule, style="List Number")
    document.add_picture(picture())
    document.add_paragraph("After")
    document.save("a.docx")
    assert re.fullmatch(r"1\. Pay\s+2\. Leave\s+\[a picture.*\]\s+After", read("a.docx"))


def test_a_merged_cell_of_a_word_table_does_not_read_as_empty():
    table = (document := docx.Document()).add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "West"
    table.cell(0, 1).text, table.cell(1, 1).text = "5", "7"
    document.save("a.docx")
    assert read("a.docx") == "| West | 5 |\n| [merged with the cell above] | 7 |"


def test_slides_keep_their_powers_and_mark_their_pictures():
    slide = (deck := pptx.Presentation()).slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Cells"
    paragraph = slide.placeholders[1].text_frame.paragraphs[0]
    paragraph.add_run().text, (power := paragraph.add_run()).text = "10", "6"
    power.font._element.set("baseline", "30000")
    slide.shapes.add_picture(picture(), 0, 0)
    deck.save("a.pptx")
    assert all(each in read("a.pptx") for each in ("Cells", "10⁶", "[a picture"))


@pytest.mark.parametrize(
    "value, form, seen",
    [
        (15, r"0\%", "15%"),
        (15, '0"%"', "15%"),
        (0.035, r"0.0%_);\(0.0%\)", "3.5%"),
        (120, '"¥"#,##0.00', "¥120"),
        (120, "[$€-407]#,##0.00", "€120"),
        (120, '0.00"元"', "120元"),
        (14.5, '0.00"万元"', "14.5万元"),
        (145000, '0!.0,"万元"', "145000元"),
        (120, '"HK$"#,##0', "HK$120"),
        (120, '#,##0.00" USD"', "USD120"),
        (3.14159, "[Red]0.0", "3.14159"),
        (datetime.date(2027, 1, 5), "mm-dd-yy", "2027-01-05"),
    ],
)
def test_both_kinds_of_workbook_keep_what_a_format_means(value, form, seen):
    (book := openpyxl.Workbook()).active.cell(1, 1, value).number_format = form
    book.save(saved := io.BytesIO())
    as_in_china = rewritten(saved.getvalue(), lambda _, x: x.replace(b'FmtId="14"', b'FmtId="31"'))
    Path("a.xlsx").write_bytes(as_in_china)
    (old := xlwt.Workbook()).add_sheet("Sheet").write(0, 0, value, xlwt.easyxf("", form))
    old.save("a.xls")
    assert read("a.xlsx") == read("a.xls") == f"[Sheet: Sheet]\n{seen}"


def test_what_is_hidden_is_marked_and_a_merged_cell_belongs_to_each_row():
    sheet = (book := openpyxl.Workbook()).active
    for row in (["team", "name", "pay"], ["Sales", "Ann", 5], [None, "Bo", 6]):
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
    book.create_sheet("Pay").sheet_state = "hidden"
    book.save("a.xlsx")
    told = read("a.xlsx")
    assert "Sales,Bo,6 (a hidden row)" in told and "columns are hidden in Excel: 3" in told
    assert "[Sheet: Pay]\n(This sheet is hidden" in told


def test_a_form_is_read_with_each_value_in_its_place():
    field = "<</Subtype/Widget/FT/Tx/T(amount)/V(4820)/Rect[200 100 340 120]>>"
    data = pdf(["Claim"]).replace(b"/Type/Page/", f"/Annots[{field}]/Type/Page/".encode())
    Path("a.pdf").write_bytes(
        data.replace(b"/Type/Catalog", b"/Type/Catalog/AcroForm<</Fields[]>>")
    )
    assert read("a.pdf") == "[Page 1]\nClaim\n[Form field amount: 4820]"


@pytest.mark.parametrize("size, told", [(800, "may be a scan"), (90, "[a picture")])
def test_a_picture_in_a_pdf_leaves_a_mark(size, told):
    drawn = f"q {size} 0 0 {size} 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q BT".encode()
    Path("a.pdf").write_bytes(pdf(["Made with an app"]).replace(b"BT", drawn))
    assert told in read("a.pdf")


def test_parts_join_up_when_the_window_changes_and_after_a_restart():
    rows = "".join(f'K{n:04},"two\nlines"\n' for n in range(1_500))
    Path("a.csv").write_text("Stock in March\ncode,note\n" + rows)
    seen = []
    for part, tokens in enumerate([32_000, 4_000, 32_000, 8_000], 1):
        llm = Scripted(f'Action: read_file(path="a.csv", part={part})', "Action: Finish[So.]")
        agent = Agent(llm, file_tools("."), limits=Limits(context_tokens=tokens))
        agent.budget = lambda history, _: history[-1:]
        with record(agent, "log.jsonl", resume=True):
            (text,) = agent.run("Read on").learnt
        assert "\ncode,note\nK" in text and text.endswith('lines"') and "of 1,502" in text
        seen += re.findall(r"K\d{4}", text)
        if "For the next" not in text:
            break
    assert part > 2 and seen == [f"K{n:04}" for n in range(len(seen))]


def test_the_first_part_says_where_each_sheet_begins():
    book = openpyxl.Workbook()
    for number in range(600):
        book.active.append([f"SO{number:06}", number])
    book.create_sheet("目标").append(["华东", 1500])
    book.save("a.xlsx")
    part = re.search(r"目标 \(part=(\d+)\)", read("a.xlsx"))[1]
    assert "华东,1500" in read("a.xlsx", part)
