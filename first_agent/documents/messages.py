"""What is said of a document: where a part stands, and why a file cannot be read."""

from first_agent.support.language import Text

LINES = Text(
    "lines {first:,} to {last:,} of {total:,}", "第 {first:,} 至 {last:,} 行，共 {total:,} 行"
)
ROWS = Text(
    "rows {first:,} to {last:,} of {total:,}", "第 {first:,} 至 {last:,} 行，共 {total:,} 行"
)
PAGES = Text(
    "pages {first:,} to {last:,} of {total:,}", "第 {first:,} 至 {last:,} 页，共 {total:,} 页"
)
PAGE = Text("[Page {number}]", "[第 {number} 页]")
SHEET = Text("[Sheet: {name}]", "[工作表：{name}]")
PART = Text(
    "(Part {part} of {count}: {where}.{more})",
    "（第 {part} 部分，共 {count} 部分：{where}。{more}）",
)
READ_ON = Text(" For the next, use part={part}.", "下一部分请用 part={part}。")
NO_SUCH_PART = Text(
    "there is no part {part}. Use a part from 1 to {count}.",
    "没有第 {part} 部分。part 的范围是 1 到 {count}。",
)
EMPTY = Text("(the file is empty)", "（文件是空的）")
EMPTY_SHEET = Text("(empty)", "（空）")
PAGE_WITHOUT_TEXT = Text(
    "(This page has no text. It may be a scan.)", "（这一页没有文字，可能是扫描件。）"
)
UNSAVED_FORMULA = Text(
    "{formula} (a formula with no saved value)", "{formula}（公式，没有保存计算结果）"
)
TOO_BIG = Text(
    "{name} is larger than the limit of {megabytes} MB. Split it, or keep only what is needed.",
    "{name} 超过了 {megabytes} MB 的上限。请把它拆开，或者只留下需要的部分。",
)
TOO_BIG_UNPACKED = Text(
    "Unpacked, {name} is larger than the limit of {megabytes} MB. Split it, or keep only what is needed.",
    "{name} 解压后超过了 {megabytes} MB 的上限。请把它拆开，或者只留下需要的部分。",
)
NEEDS_THE_EXTRA = Text(
    "{name} is a {kind} file, and its reader is missing. ",
    "{name} 是 {kind} 文件，缺少读取它所需的依赖。",
)
INSTALL_THE_READERS = Text(
    'Install the readers with: pip install firecrawl-anydoc==0.2.5 lxml openpyxl pypdfium2 xlrd, or in a clone: pip install -e ".[documents]"',
    '请运行 pip install firecrawl-anydoc==0.2.5 lxml openpyxl pypdfium2 xlrd；在克隆的仓库里也可以运行 pip install -e ".[documents]"',
)
SCAN = Text(
    "{name} has no text in it, so it is probably a scan. Run it through OCR, and give the result.",
    "{name} 里没有文字，很可能是扫描件。请先做文字识别（OCR），再提供识别后的文件。",
)
PASSWORD = Text(
    "{name} is locked with a password. Open it, and save a copy without the password.",
    "{name} 设有密码。请打开它，另存一份不带密码的。",
)
DAMAGED = Text(
    "{name} is damaged, or is not really a {kind} file. Open it and save it again, or get a new copy.",
    "{name} 已经损坏，或者其实不是 {kind} 文件。请打开后重新保存，或者重新获取一份。",
)
OLD_FORMAT = Text(
    "{name} is in an old Word, PowerPoint or Excel format. Open it, and save it as .docx, .pptx or .xlsx.",
    "{name} 是旧版的 Word、PowerPoint 或 Excel 格式。请打开它，另存为 .docx、.pptx 或 .xlsx。",
)
BINARY = Text(
    "{name} is not a text file. The files that can be read are plain text, CSV, PDF, .docx, .pptx, .xlsx and .xls.",
    "{name} 不是文本文件。能读取的有纯文本、CSV、PDF、.docx、.pptx、.xlsx 和 .xls。",
)
OTHER_ENCODING = Text(
    '{name} is not UTF-8 text. It may be GBK or UTF-16, as Excel and Notepad can save them. Save it as UTF-8; in Excel, choose "CSV UTF-8" or .xlsx.',
    "{name} 不是 UTF-8 文本，可能是 Excel 或记事本保存的 GBK 或 UTF-16。请另存为 UTF-8；在 Excel 里请选择“CSV UTF-8”或 .xlsx。",
)
PICTURE = Text("[a picture, which cannot be read]", "[图片，无法读取]")
SYMBOL = Text("[symbol]", "[符号]")
HIDDEN_TEXT = Text("[hidden text: {text}]", "[隐藏的文字：{text}]")
WORD_FORMULA = Text("[a formula, in Word's code: {code}]", "[公式，Word 域代码：{code}]")
MERGED_UP = Text("[merged with the cell above]", "[与上方单元格合并]")
FIELD = Text("[Form field {name}: {value}]", "[表单项 {name}：{value}]")
PAGE_IS_A_PICTURE = Text(
    "(A picture fills this page, and cannot be read. It may be a scan, which needs OCR.)",
    "（这一页几乎整页都是图片，无法读取。它可能是扫描件，需要先做文字识别（OCR）。）",
)
SHEETS = Text(" The sheets are: {sheets}.", "全部工作表：{sheets}。")
HIDDEN_SHEET = Text("This sheet is hidden in Excel.", "这张工作表在 Excel 里是隐藏的。")
HIDDEN_ROW = Text(" (a hidden row)", "（隐藏的行）")
HIDDEN_COLUMNS = Text(
    "Counting from 1, these columns are hidden in Excel: {columns}.",
    "第 {columns} 列在 Excel 里是隐藏的。",
)
MERGED_NUMBERS = Text(
    "In column {columns}, a number that is merged over several cells stands only in the first.",
    "第 {columns} 列里，合并单元格中的数字只写在第一格。",
)
SHEET_PICTURES = Text(
    "This sheet has a picture or a chart, which cannot be read.",
    "这张工作表里有图片或图表，无法读取。",
)
