"""What the table tools say."""

from first_agent.support.language import Text

NEEDS_THE_EXTRA = Text(
    'The table tools need more packages. Run: pip install {names}, or in a clone: pip install -e ".[tables]"',
    '数据表工具需要额外的依赖。请运行 pip install {names}；在克隆的仓库里也可以运行 pip install -e ".[tables]"',
)
NO_TABLES = Text(
    "The folder has no CSV file or workbook.", "文件夹里没有 CSV 文件或 Excel 工作簿。"
)
TOO_MANY_FILES = Text(
    "the folder has over {most} tables. Ask the user to choose a smaller one.",
    "文件夹里的数据表超过了 {most} 个。请让用户换一个小一些的文件夹。",
)
ABOUT = Text("{count} rows, from {file}. {values}", "共 {count} 行，来自 {file}。{values}")
NOT_LOADED = Text("{name} could not be loaded: {why}", "无法载入 {name}：{why}")
TOO_WIDE = Text("it has over {most:,} columns.", "它的列数超过了 {most:,}。")
TOO_MANY_CELLS = Text(
    "row {row} has more cells than the {count} in the header ({text}). Put any value that holds the separator in quotes, or save the file as .xlsx.",
    "第 {row} 行的单元格比表头的 {count} 个还多（{text}）。请给含有分隔符的值加上引号，或者另存为 .xlsx。",
)
OPEN_QUOTE = Text(
    "a quote is never closed, in the row that begins {text}. Close it or remove it.",
    "有一个引号没有闭合，所在的行以 {text} 开头。请补上或删掉它。",
)
ABOVE_THE_HEADER = Text("Left out above the header: {text}", "表头上方的内容没有计入：{text}")
BELOW_THE_TABLE = Text(
    "Rows {first} to {last} stand apart below the table, and are left out. They begin: {text}",
    "第 {first} 至 {last} 行与上面的表格分开，没有计入。开头是：{text}",
)
NO_HEADER = Text(
    "The first row holds values, so it is taken as data, and the columns are numbered.",
    "第一行里有数值，所以把它当作数据，各列按顺序编号。",
)
HIDDEN_ROWS = Text(
    "{count} rows that are hidden in Excel are included.", "计入了 {count} 个在 Excel 里隐藏的行。"
)
TOTALS_LEFT_OUT = Text(
    "Left out as totals ({count}): {rows}", "有 {count} 行是汇总行，没有计入：{rows}"
)
MAY_BE_TOTALS = Text(
    "Included, but may be totals ({count}): {rows}", "有 {count} 行可能是汇总行，但已经计入：{rows}"
)
NOT_NUMBERS = Text(
    "In {name}, {count} cells are not numbers, and are NULL: {values}",
    "{name} 列有 {count} 个单元格不是数字，已记为 NULL：{values}",
)
NOT_DATES = Text(
    "In {name}, {count} cells are not dates, and are NULL: {values}",
    "{name} 列有 {count} 个单元格不是日期，已记为 NULL：{values}",
)
AS_FRACTIONS = Text(
    "{name} was written with {mark}, and is stored as a fraction.",
    "{name} 列原来带有 {mark}，现在存的是小数。",
)
IN_CURRENCY = Text("{name} is in {mark}.", "{name} 列的单位是 {mark}。")
NO_MARK = Text("no unit", "没有单位")
MIXED_UNITS = Text(
    "{name} mixes units ({marks}), so it stays text.",
    "{name} 列的单位不统一（{marks}），所以保留为文字。",
)
WHICH_DECIMAL_MARK = Text(
    "{name} stays text, as its decimal mark is in doubt, as in {example}. Ask the user which it is.",
    "{name} 列保留为文字，因为无法确定哪个是小数点，例如 {example}。请向用户确认。",
)
WHICH_DATE = Text(
    "{name} stays text, as {example} may have the day or the month first. Ask the user, and then use strptime.",
    "{name} 列保留为文字，因为无法确定 {example} 是日在前还是月在前。请向用户确认，再用 strptime 转换。",
)
SORTS_AS_TEXT = Text(
    "{name} is text, such as {example}, so it sorts as text, in which 9 comes after 10.",
    "{name} 列是文字，例如 {example}，所以按文字排序，9 会排在 10 后面。",
)
ONE_SELECT = Text(
    "Give exactly one SELECT. Nothing else is run.", "请只写一条 SELECT，其他语句不会执行。"
)
ONLY_THE_TABLES = Text(
    "A query reads no file. Name a table instead.", "查询不能读取文件，请改用表名。"
)
TOO_SLOW = Text(
    "the query was stopped after {seconds} s. Check that each join has its condition.",
    "查询运行 {seconds} 秒后被终止。请检查每个 JOIN 是否都写了条件。",
)
TOO_MUCH_MEMORY = Text(
    "the query was stopped at its limit of {megabytes:,} MB of memory. Ask for less.",
    "查询达到了 {megabytes:,} MB 的内存上限，已被终止。请缩小查询范围。",
)
ANSWER_TOO_BIG = Text(
    "the result is far too big to show. Ask for less.", "结果太大，无法显示。请缩小查询范围。"
)
DATABASE_ENDED = Text(
    "the database ended unexpectedly. It starts again at the next query.",
    "数据库意外退出，下次查询时会重新启动。",
)
MORE_ROWS = Text(
    "Only the first {most} rows are shown. To cover them all, use count, sum or GROUP BY.",
    "只显示了前 {most} 行。要统计全部数据，请使用 count、sum 或 GROUP BY。",
)
NO_ROWS = Text("No row matches.", "没有符合条件的行。")
DREW = Text(
    "The user has the chart, as {path}. It shows:", "图表已交给用户，文件是 {path}。图中的数据："
)
CHART_NOT_SAVED = Text("the chart could not be saved ({why}).", "图表无法保存（{why}）。")
CHART_NEEDS_COLUMNS = Text(
    "a chart needs a column of labels, and then columns of numbers, as in SELECT shop, sum(amount) FROM sales GROUP BY 1.",
    "图表需要一列标签，后面跟着数值列，例如 SELECT 门店, sum(金额) FROM 销售 GROUP BY 1。",
)
TOO_MANY_POINTS = Text(
    "a {kind} chart takes at most {most:,} rows. Use GROUP BY or LIMIT, or another kind.",
    "{kind} 图最多只能画 {most:,} 行。请使用 GROUP BY 或 LIMIT，或者换一种图。",
)
TOO_MANY_SERIES = Text(
    "a {kind} chart takes at most {most} series of numbers. Select fewer.",
    "{kind} 图最多只能画 {most} 组数值。请少选几列。",
)
PIE_NEEDS_SHARES = Text(
    "a pie cannot show a negative or missing value, or only zeros. Use a bar chart.",
    "饼图画不了负数、空值或全是零的数据。请改用 bar。",
)
NO_FONT = Text(
    "no chart was drawn, because no installed font has {characters}. Tell the user to install one, such as Noto Sans CJK SC.",
    "没有画图，因为已安装的字体里都没有 {characters}。请告诉用户安装一种字体，例如 Noto Sans CJK SC。",
)
INSTALL_A_FONT = Text(
    "A chart needs a font that has its characters. For Chinese on Debian or Ubuntu, run: sudo apt install fonts-wqy-microhei",
    "图表需要含有这些字符的字体。在 Debian 或 Ubuntu 上安装中文字体：sudo apt install fonts-wqy-microhei",
)
ROW_OF_UNITS = Text("Left out as a row of units: {text}", "这一行是单位，没有计入：{text}")
