"""Queries and charts, over tables as people save them."""

import datetime
import json
from pathlib import Path

import openpyxl
import pytest
import xlwt
from PIL import Image

from first_agent import Agent, file_tools, run_tool, table_tools
from first_agent.toolsets.tables import database, fonts
from helpers import Scripted

HEAD, ROWS = (
    "shop,day,amount\n",
    "West,2027-03-05,1200.5\nEast,2027-03-16,90\nWest,2027-04-01,-10\n",
)
SALES = HEAD + ROWS
ALL = "SELECT count(*), sum(amount), max(day), count(DISTINCT shop) FROM sales"
RIGHT = "3,1280.5,2027-04-01,2"


@pytest.fixture(scope="module")
def shared_folder(tmp_path_factory):
    """One folder, so that these tests share one database process."""
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(autouse=True)
def folder(shared_folder, isolated, monkeypatch):
    for old in shared_folder.rglob("*.*"):
        old.unlink()
    monkeypatch.chdir(shared_folder)


def use(name, **arguments):
    return run_tool(name, arguments, table_tools("."))


def ask(text, sql=ALL):
    Path("sales.csv").write_bytes(text.encode())
    return use("query_tables", sql=sql)


def amounts(*written, gap=","):
    days = "2027-03-05", "2027-03-16", "2027-04-01"
    rows = zip(("West", "East", "West"), days, (f'"{each}"' for each in written), strict=True)
    return "\n".join(map(gap.join, [("shop", "day", "amount"), *rows]))


def days(*written):
    return HEAD + 'West,"{}",1200.5\nEast,"{}",90\nWest,"{}",-10\n'.format(*written)


SAME = {
    "clean": SALES,
    "from Excel": "\ufeff" + SALES.replace("\n", "\r\n"),
    "title": "Sales in March\n\n" + SALES,
    "padded title": "Sales,,\n单位：元,,\n,,\n" + SALES + ",,\n",
    "preamble": "Exported by,Ann\nOn,2027-05-01\n\n" + SALES,
    "stated separator": "sep=;\n" + SALES.replace(",", ";"),
    "tabs": SALES.replace(",", "\t"),
    "spaces": SALES.replace(",", " , "),
    "blank rows": HEAD + ROWS.replace("\n", "\n\n"),
    "trailing commas": SALES.replace("\n", ",\n"),
    "header again": SALES.replace("East", HEAD + "East"),
    "total": SALES + "Total,,1280.5\n",
    "合计": SALES + "合 计,,1280.5\n制表人：小王,,\n",
    "total first": HEAD + "Total,,1280.5\n" + ROWS,
    "subtotals": SALES.replace("\nWest,2027-04", "\n小计,,1290.5\nWest,2027-04") + "总计,,1280.5",
    "total with no label": SALES + ",,1280.5\n",
    "note below": SALES + "\nFigures are provisional\n",
    "second table": SALES + "\nshop,since,staff\nWest,2020-01-01,4\n",
    "thousands": amounts("1,200.50", "90.00", "-10"),
    "yuan": amounts("¥1,200.50", "￥90", "-¥10"),
    "元": amounts("1200.5元", "90 元", "-10元"),
    "accountant": amounts("$1,200.50 ", "$90", "($10)"),
    "minus last": amounts("1200.5", "90", "10-"),
    "units": HEAD + ",,(yuan)\n" + ROWS,
    "fence": f"```\n{SALES}```",
    "万": amounts("0.12005万", "90", "−10"),
    "full width": amounts("１２００.５", "９０", "－１０"),
    "decimal commas": amounts("1.200,50", "90", "-10,0", gap=";"),
    "French": amounts("1\u202f200,5 €", "90 €", "-10 €", gap=";"),
    "年月日": days("2027年3月5日", "2027年3月16日", "2027年4月1日"),
    "slashes": days("2027/3/5", "2027/3/16", "2027/4/1"),
    "day first": days("05/03/2027", "16/03/2027", "01/04/2027"),
    "month first": days("3/5/2027", "3/16/2027", "4/1/2027"),
    "dots": days("05.03.2027", "16.03.2027", "01.04.2027"),
    "named month": days("5 Mar 2027", "March 16, 2027", "1-Apr-2027"),
    "accounting format": amounts(" $ 1,200.50 ", " $ 90.00 ", " $ (10.00)"),
    "tab after each cell": amounts("1200.5\t", "90\t", "-10\t"),
    "unseen characters": amounts("\u202d1200.5\u202c", "\u200b90", "-10"),
    "weekdays": days("2027年3月5日 星期五", "2027年3月16日（周二）", "2027/4/1 周四"),
    "foot of a bill": SALES + "-" * 30 + "\n共3笔记录\n已支出:3笔,1280.50元\n",
    "highest and lowest": SALES + "合计,,1280.5\n最高,,1200.5\n最低,,-10\n",
    "mean": SALES + "Mean,,426.83\n",
    "whole first": HEAD + "全国,,1280.5\n" + ROWS,
    "cell of two lines": SALES.replace("East", '"Far\nEast"'),
}


@pytest.mark.parametrize("text", SAME.values(), ids=range(len(SAME)))
def test_a_csv_as_people_save_it_gives_what_a_clean_one_does(text):
    assert ask(text).splitlines()[1] == RIGHT


@pytest.mark.parametrize(
    "text, told",
    [
        (amounts("1.200", "90", "5", gap=";"), "decimal mark is in doubt"),
        (amounts("1,5", "2.5", "5"), "decimal mark is in doubt"),
        (amounts("¥5", "€7", "5"), "mixes units"),
        (amounts("12%", "7", "5%"), "mixes units"),
        (SALES.replace("1200.5", "1,200.5"), "row 2 has more cells"),
        (SALES.replace("East", '"East') + ROWS, "never closed"),
    ],
)
def test_what_is_in_doubt_is_not_added_up(text, told):
    assert ask(text).startswith("Error") and told in ask(text)


@pytest.mark.parametrize(
    "text, sql, parts",
    [
        (amounts("80", "缺考", "95"), "SELECT avg(amount) FROM sales", ["87.5", "缺考 (1)"]),
        (amounts("8.5", "#DIV/0!", "1"), "SELECT sum(amount) FROM sales", ["9.5", "#DIV/0!"]),
        (amounts("12%", "7.5%", "1%"), "SELECT sum(amount) FROM sales", ["0.205", "fraction"]),
        (amounts("007", "120", "8"), "SELECT min(amount) FROM sales", ["007"]),
        (amounts("110105199001011234", "1", "1"), "FROM sales", ["110105199001011234"]),
        (days("01/02/2027", "03/04/2027", "05/06/2027"), "FROM sales", ["day or the month"]),
        (SALES + "Total,,1280.5", ALL, ["Left out as totals (1): “Total, 1280.5”"]),
        (SALES + "Summe,,1280.5", ALL, [RIGHT, "Left out as totals"]),
        (SALES + "North,2027-04-01,1280.5", ALL, ["4,2561", "may be totals"]),
        (SALES + "Colgate Total,2027-04-01,3", ALL, ["4,1283.5", "may be totals"]),
        ("shop,amount\nA,10\nB,20\nTotal,30\nMost,20", "FROM sales", ["may be totals (1): “Most"]),
        (amounts("7 kg", "20 kg", "5 kg"), "SELECT max(amount) FROM sales", ["sorts as text"]),
        (HEAD + "Total,2027-01-01,7\n" + ROWS, ALL, ["4,1287.5", "may be totals"]),
        ("In 万元\n" + SALES, ALL, ["above the header: In 万元"]),
        (ROWS, "SELECT sum(column3) FROM sales", ["1280.5", "taken as data"]),
        ("shop,2026,2027\nWest,1,2\nEast,3,5", 'SELECT sum("2027") FROM sales', ["\n7"]),
        (HEAD, "SELECT count(*) FROM sales", ["\n0"]),
    ],
)
def test_what_is_left_out_or_changed_is_named_with_the_result(text, sql, parts):
    told = ask(text, sql)
    assert [each for each in parts if each not in told] == [], told


def laid_out(change):
    sheet = (book := openpyxl.Workbook()).active
    sheet.append(["shop", "day", "amount"])
    for row in (("West", 3, 5, 1200.5), ("West", 4, 1, -10), ("East", 3, 16, 90)):
        sheet.append([row[0], datetime.date(2027, *row[1:3]), row[3]])
    change(sheet)
    book.save("sales.xlsx")


def titled(sheet):
    sheet.insert_rows(1, 2)
    sheet["A1"] = "2027年销售表"
    sheet.merge_cells("A1:C1")


def formatted(column, form):
    return lambda sheet: [setattr(cell, "number_format", form) for cell in sheet[column]]


WORKBOOKS = {
    "clean": lambda sheet: None,
    "title": titled,
    "moved": lambda sheet: sheet.move_range("A1:C4", 3, 2),
    "merged": lambda sheet: sheet.merge_cells("A2:A3"),
    "total": lambda sheet: sheet.append(["合计", None, 1280.5]),
    "total by formula": lambda sheet: sheet.append(["Total", None, "=SUM(C2:C4)"]),
    "currency": formatted("C", '"¥"#,##0.00;[Red]-"¥"#,##0.00'),
    "rounded": formatted("C", "0"),
    "Chinese dates": formatted("B", 'yyyy"年"m"月"d"日"'),
    "text": lambda sheet: sheet.cell(2, 3, "1,200.50"),
    "hidden row": lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True),
    "far cell": lambda sheet: setattr(sheet["XFD900000"], "number_format", "0.0"),
    "empty sheet": lambda sheet: sheet.parent.create_sheet("Sheet2"),
}


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_workbook_as_people_lay_it_out_gives_what_a_clean_one_does(name):
    laid_out(WORKBOOKS[name])
    assert use("query_tables", sql=ALL).splitlines()[1] == RIGHT


def test_a_header_of_two_rows_and_an_amount_that_is_merged_down():
    sheet = (book := openpyxl.Workbook()).active
    for row in (["店", "Q1", None], [None, "一月", "二月"], ["甲", 5, 7], ["乙", None, 1]):
        sheet.append(row)
    for place in ("A1:A2", "B1:C1", "B3:B4"):
        sheet.merge_cells(place)
    book.save("a.xlsx")
    told = use("query_tables", sql='SELECT sum("Q1 一月"), sum("Q1 二月"), count(店) FROM a')
    assert "5,8,2" in told and "stands only in the first" in told


def test_the_list_names_each_table_and_a_bad_file_spoils_no_other():
    Path("uploads").mkdir(exist_ok=True)
    Path("uploads/my sales.csv").write_text(SALES.replace("shop", "order"))
    Path("gbk.csv").write_bytes("门店,销量\n西湖,4".encode("gbk"))
    book = xlwt.Workbook()
    for name in ("一班", "二班"):
        sheet = book.add_sheet(name)
        sheet.write(0, 0, "分数")
        sheet.write(1, 0, 80)
    book.save("成绩.xls")
    listed = use("list_tables")
    assert 'CREATE TABLE my_sales ("order" VARCHAR, day DATE, amount DOUBLE);' in listed
    assert "3 rows, from uploads/my sales.csv. order: 'East', 'West'" in listed
    assert "CREATE TABLE 成绩_二班 (分数 BIGINT);" in listed and "not UTF-8" in listed


def test_an_error_names_the_columns_or_the_tables():
    assert (
        "Candidate bindings" in (told := ask(SALES, "SELECT amont FROM sales")) and "shop" in told
    )
    assert "CREATE TABLE sales" in ask(SALES, "FROM revenue")


@pytest.mark.parametrize(
    "sql",
    [
        "FROM read_text('{folder}/secret.txt')",
        "FROM read_text(current_setting('allowed_directories')[1] || '../../{folder}/secret.txt')",
        "FROM '{url}/a.csv'",
        "COPY sales TO '{folder}/copy.csv'",
        "DROP TABLE sales",
        "SELECT 1; DELETE FROM sales",
        "SET enable_external_access = true",
        "FROM query('DELETE FROM sales')",
    ],
)
def test_a_query_reads_only_the_tables_and_changes_nothing(sql, server):
    Path("secret.txt").write_text("not for the model")
    server.weather = lambda handler: Path("called.txt").touch()
    told = ask(SALES, sql.format(folder=Path.cwd().as_posix(), url=server.url))
    assert told.startswith("Error") and "not for the model" not in told
    assert RIGHT in use("query_tables", sql=ALL)
    assert {each.name for each in Path().glob("*.*")} == {"secret.txt", "sales.csv"}


@pytest.mark.parametrize(
    "limit, value, sql, told",
    [
        ("QUERY_SECONDS", 0.3, "SELECT sum(hash(range)) FROM range(10000000000000)", "0.3 s"),
        (
            "MAX_MEGABYTES",
            200,
            "SELECT length(repeat('x', 900000000 + n)) FROM range(9) t(n)",
            "memory",
        ),
    ],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_one_works(
    monkeypatch, limit, value, sql, told
):
    ask(SALES)
    with monkeypatch.context() as patch:
        patch.setattr(database, limit, value)
        assert told in use("query_tables", sql=sql)
    assert RIGHT in use("query_tables", sql=ALL)


def test_many_rows_are_cut_and_said_to_be():
    *rows, note = ask(SALES, "FROM range(99)").splitlines()
    assert len(rows) == 51 and "first 50 rows" in note


def test_reading_a_long_table_points_to_the_queries_only_if_the_agent_has_them():
    Path("sales.csv").write_text(HEAD + ROWS * 900)
    for more in ({}, table_tools(".")):
        llm = Scripted('Action: read_file(path="sales.csv")', "Action: Finish[So.]")
        Agent(llm, file_tools(".") | more).run("Read")
        assert ("query_tables" in llm.prompts[-1]) == bool(more)


@pytest.mark.parametrize(
    "kind, sql",
    [
        ("bar", "SELECT shop, sum(amount) FROM sales GROUP BY 1"),
        ("pie", "SELECT shop, sum(amount) FROM sales GROUP BY 1"),
        ("line", "SELECT day, shop, amount FROM sales"),
        ("scatter", "SELECT month(day), amount FROM sales"),
    ],
)
def test_a_chart_is_a_new_picture_and_the_model_is_given_its_figures(kind, sql):
    Path("sales.csv").write_text(SALES)
    call = f'Action: draw_chart(sql={json.dumps(sql)}, kind="{kind}", title="From $5 to $9_")'
    result = Agent(Scripted(call, call, "Action: Finish[So.]"), table_tools(".")).run("Plot")
    assert [Path(each).name for each in result.files] == ["chart.png", "chart-2.png"]
    assert "90" in result.learnt[0]
    with Image.open(result.files[0]) as picture:
        assert (0, 114, 178, 255) in {x for _, x in picture.getcolors(1_000_000)}


@pytest.mark.parametrize(
    "kind, sql, told",
    [
        ("pie", "SELECT shop, amount FROM sales", "negative"),
        ("bar", "SELECT amount, shop FROM sales", "column of labels"),
        ("bar", "SELECT n, n FROM range(41) t(n)", "at most 40"),
        ("line", "SELECT day, amount FROM sales WHERE false", "No row"),
        ("bar", "SELECT '华东', 1", "Noto Sans CJK"),
    ],
)
def test_a_chart_that_would_mislead_is_not_drawn(monkeypatch, kind, sql, told):
    monkeypatch.setattr(fonts, "_installed", lambda: iter(["DejaVu Sans"]))
    Path("sales.csv").write_text(SALES)
    assert told in use("draw_chart", sql=sql, kind=kind, title="Sales")
    assert not list(Path().rglob("*.png"))


def test_the_model_is_told_the_tables_up_front_as_they_now_stand():
    agent = Agent(llm := Scripted("Action: Finish[So.]"), table_tools("."))
    for text in (SALES, SALES.replace("shop", "store")):
        Path("sales.csv").write_text(text)
        agent.run("Sales?")
    assert "CREATE TABLE sales (shop" in llm.systems[0] and "sales (store" in llm.systems[1]


def test_totals_keep_their_places_in_a_table_that_is_loaded_by_several_threads():
    """DuckDB parts a file of over 8 MB among its threads."""
    block = f"{'West' * 30},2027-03-05,2\n" * 30_000
    text = f"{HEAD}{block}West subtotal,,60000\n{block}Total,,60000\n{block}Total,,180000\n"
    result = ask(text, "SELECT count(*), sum(amount) FROM sales")
    assert result.split("\n")[1] == "90000,180000"
    assert "Left out as totals (3)" in result


@pytest.mark.parametrize(
    "group, whole",
    [
        ("{} subtotal,", "Total,"),
        ("{} 汇总,", "总计,"),
        ("Total for {},", "Overall,"),
        ("{0},{0} Total", "Grand Total,"),
        ("小计-{},", "累计,"),
        ("小計,", "總計,"),
        ("Zwischensumme,", "Gesamt,"),
        (",", ","),
    ],
)
def test_the_totals_of_groups_are_left_out_whatever_they_are_called(group, whole):
    west, east = group.format("West"), group.format("East")
    text = f"shop,item,amount\nWest,a,10\nWest,b,20\n{west},30\nEast,a,5\nEast,b,7\n{east},12\n"
    for table, count in ((text, 2), (f"{text}{whole},42\n", 3)):
        told = ask(table, "SELECT count(*), sum(amount) FROM sales")
        assert "\n4,42\n" in told and f"Left out as totals ({count})" in told


@pytest.mark.parametrize(
    "rows",
    [
        "1,A,ok,20\n2,B,ok,10\n3,C,,30\n",
        "x,A,ok,1\ny,B,ok,1\nz,C,,2\n",
        "v,A,ok,10\nw,B,ok,20\nx,C,,30\ny,D,ok,7\nz,E,ok,9\n",
    ],
)
def test_a_row_that_adds_up_by_chance_is_kept(rows):
    told = ask(f"id,name,note,amount\n{rows}", "SELECT count(*) FROM sales")
    assert told.splitlines()[1] == str(rows.count("\n"))


@pytest.mark.parametrize(
    "rows, counted",
    [
        ("A,x,1\nA 汇总,,1\nB,x,2\nB,y,3\nB 汇总,,5\n", "3,6"),  # a label makes a small sum enough
        ("A,x,10\nB,,10\n", "2,20"),  # one row is no group
        ("A,x,10\nB,y,20\n合计,,31\n", "2,30"),  # its own sum is wrong
        ("Total,x,30\nA,x,10\nB,y,20\n", "2,30"),
        (",Total,30\nA,x,10\nB,y,20\n", "2,30"),
        ("A,x,10\nB,y,20\nShop Total,,\n", "2,30"),
    ],
)
def test_a_total_needs_its_label_or_its_figures(rows, counted):
    told = ask(f"shop,item,amount\n{rows}", "SELECT count(*), sum(amount) FROM sales")
    assert told.splitlines()[1] == counted and "may be" not in told


def test_a_column_of_numbers_that_names_the_rows_does_not_make_a_total():
    assert "may be" not in ask("id,amount\n1,20\n2,15\n3,40\n", "FROM sales")
