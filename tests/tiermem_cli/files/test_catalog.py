"""A catalogue's file, as shops save one."""

import io
import json
import re
import zipfile
from datetime import UTC, date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog import spreadsheet
from tiermem_cli.files.catalog.prices import read_price
from tiermem_cli.files.catalog.products import Products
from tiermem_cli.files.catalog.rows import Unread
from tiermem_cli.files.catalog.sources import read_rows
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.markup import as_text
from tiermem_cli.remote.import_catalog import import_catalog

NOW = datetime(2025, 6, 15, 12, tzinfo=UTC)
PRODUCTS = [
    {"id": "007", "title": '27" Monitor, matt', "category": "Tech / Screens", "description": "", "price": 1299.5},
    {"id": "b2", "title": "龙井茶", "category": "茶", "description": "Two\nlines", "price": None},
]
CLEAN = "id,title,category,description,price\n"
CLEAN += '007,"27"" Monitor, matt",Tech / Screens,,1299.50\nb2,龙井茶,茶,"Two\nlines",\n'


def items(data, mark="", encoding="utf-8", unread=None):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(Products(read_rows(file, "f", encoding, unread or Unread()), io.BytesIO(), mark, NOW))


def read(data, **options):
    return [f"{row.place}: {row.reason}" if isinstance(row, Fault) else row.product for row in items(data, **options)]


def offered(data):
    """Each product's price, or why it is not on sale."""
    return {each.product["id"]: each.off_sale or each.product["price"] for each in items(data)}


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def repacked(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "[Shop] export, March\n\n" + CLEAN.replace("\nb2", "\n,,,,\n\nb2"),
        'sep=;\nPRICE (EUR); Product Name ;SKU;Category;Description;Stock\n1.299,50 €;27" Monitor, matt;="007";'
        'Tech / Screens;;4\nN/A;龙井茶;b2;茶;"Two\nlines"',
        "商品编号\t商品名称\t分类\t描述\t价格\n"
        '007\t27" Monitor, matt\tTech / Screens\t\t¥1,299.5\nb2\t龙井茶\t茶\t"Two\nlines"',
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, PRODUCTS)),
        json.dumps(PRODUCTS, indent=1),
        CLEAN.encode("utf-16"),
        "Product\n" + CLEAN.replace(",", "  ,\t").replace("r  ,\t m", "r, m").replace('s"  ,\t', 's" ,'),
        workbook(Sheet=[["Price list"], [], list(PRODUCTS[0]), *([*each.values()] for each in PRODUCTS)]),
        json.dumps({"products": [{key.title(): value for key, value in each.items()} for each in PRODUCTS]}),
    ],
    ids=lambda data: "",
)
def test_every_ordinary_form_reads_as_the_clean_one(data):
    assert read(data) == PRODUCTS


def test_what_a_data_frame_writes_is_read_as_it_was_meant():
    assert read("id,title\n12.0,Jam")[0]["id"] == "12"
    assert read("id;title\n1\xa0002;Jam")[0]["id"] == "1002"
    _, product = read('# products\n{"id": 12.0, "title": "Jam", "price": NaN}')
    assert (product["id"], product["price"]) == ("12", None)


def test_another_encoding_is_refused_until_it_is_named():
    with pytest.raises(CommandError, match="--encoding gb18030"):
        read(CLEAN.encode("gb18030"))
    assert read(CLEAN.encode("gb18030"), encoding="gb18030") == PRODUCTS


@pytest.mark.parametrize(
    ("other", "mark", "price"), [("3,50", "", 1200.0), ("3.50", "", 1.2), ("3", ",", 1200.0), ("3", ".", 1.2)]
)
def test_an_ambiguous_price_follows_the_rest_of_the_file_or_the_option(other, mark, price):
    assert read(f"id;title;price\n1;a;1.200\n2;b;{other}", mark=mark)[0]["price"] == price


@given(
    st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]), st.sampled_from(["{}", "${}", "{} €"])
)
def test_a_price_with_cents_needs_no_hint(cents, marks, form):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read_price(form.format(text), "") == cents / 100


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2,Tea,3,50", "It has 4 cells, and the header 3."),
        ("2,Tea,1.200", "price is '1.200', which may be 1.2 or 1200."),
        ("2,Tea,-4", "price is '-4', which is not an amount"),
        ("2,Tea,ask us", "price is 'ask us'"),
        (",---,", "It has no title."),
        ("2,,3", "It has no title."),
        ("6.90123E+12,Tea,3", "id is 6.90123E+12, as a spreadsheet rounds"),
        ('2,"Tea" time,3', "A quote is not closed"),
    ],
)
def test_a_bad_row_is_named_and_costs_no_other(row, reason):
    first, fault, last = read(f"Title line\nid,title,price\n1,Jam,2\n{row}\n3,Rye,4\n")
    assert (first["title"], last["title"]) == ("Jam", "Rye")
    assert fault.startswith(f"line 4: {reason}")


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("", "no header"),
        ("1,Jam,2\n", "no header"),
        ("Nr,Ware,Preis\n1,Product,2\n", "no header"),
        ("Handle,Type,Option1 Name,Variant Price,Status\ncap,Caps,Title,5,active\n", "no header"),
        ("id,title,Title\n", "2 columns"),
        (b"PK\x03\x04", "damaged"),
        (b"\xd0\xcf\x11", "Save it as .xlsx"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(data, complaint):
    with pytest.raises(CommandError, match=complaint):
        read(data)


def test_importing_again_updates_and_what_the_server_refuses_is_named(cluster, tenant, tmp_path, capsys):
    path = tmp_path / "shop.csv"
    with tiermem.Client(cluster.grpc_address, tenant.key) as client:
        for text in (CLEAN, CLEAN.replace("1299.50", "999") + f"c3,{'x' * 3000}\nb2,Again\nd4,New\n"):
            path.write_text(text, encoding="utf-8")
            import_catalog(client, path, "", "utf-8", as_json=False)
        assert [(each.id, each.price) for each in client.list_products()] == [("007", 999), ("b2", None), ("d4", None)]
    out, err = capsys.readouterr()
    assert "Products: 1 created, 1 updated, 1 unchanged, 2 skipped." in out
    assert "Skipped line 5: title is 3 KB; the limit is 2 KB." in err
    assert "Skipped line 6: Its id is that of line 3." in err
    assert "Skipped 1 row, at line 5: title is 3 KB; the limit is 2 KB." in out


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<p><strong>Long</strong>-grain rice</p><ul><li>1&nbsp;kg</li><li>Thai</li></ul>",
            "Long-grain rice\n1 kg\nThai",
        ),
        ("<style>p {color: red}</style>Salt<br>pepper<script>track()</script><!-- old -->", "Salt\npepper"),
        ("Green\xa0tea\x00", "Green tea"),
        ("<table><tr><td>Fat</td><td>3 g</td></tr></table>", "Fat 3 g"),
        ("&lt;p&gt;Fish &amp;amp; chips&lt;/p&gt;", "Fish & chips"),
        *((plain, plain) for plain in ("<5 kg, a<b and c>d", "R&D, salt&copy", "Size <M>")),
    ],
)
def test_markup_becomes_text(html, text):
    assert as_text(html) == text


def test_a_cell_of_endless_tags_costs_only_its_row():
    fault, jam = read(f"id,title,description\n1,Rye,{'<div>' * 50_000}\n2,Jam,")
    assert (fault, jam["title"]) == ("line 2: Its HTML has over the limit of 20,000 tags.", "Jam")


SHOPIFY = """Handle,Title,Body (HTML),Product Category,Type,Tags,Published,Option1 Value,Variant SKU,Variant Price,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Status
cap,Cap,<p>Warm &amp; dry</p>,Clothing > Hats,Caps,"wool, winter",TRUE,Red,CAP-R,20,shopify,3,deny,active
cap,,,,,,,Blue,CAP-B,18,shopify,0,continue,
cap,,,,,,,Grey,CAP-G,9,shopify,0,deny,
cap,,,,,,,,,,,,,
mug,Mug,,Uncategorized,Mugs,,true,Default Title,,7,shopify,0,deny,active
pot,Pot,,,,,true,Default Title,POT,ask,,,,draft
pan,Pan,,,,,false,Default Title,,5,,,,active
lid,Lid,,,,,true,Default Title,,5,,,,unlisted
"""
NEWER_NAMES = (
    "URL handle,Title,Description,Product category,Type,Tags,Published on online store,Option1 value,SKU,Price,"
)
NEWER_NAMES += "Inventory tracker,Inventory quantity,Continue selling when out of stock,Status\n"


@pytest.mark.parametrize("data", [SHOPIFY, NEWER_NAMES + SHOPIFY.partition("\n")[2]], ids=["older", "newer"])
def test_a_shopify_product_is_its_handle_at_the_lowest_price_that_is_in_stock(data):
    assert offered(data) == {"cap": 18, "mug": 7, "pot": "draft", "pan": "unpublished", "lid": "hidden"}
    assert [(each["category"], each["description"]) for each in read(data)[:2]] == [
        ("Clothing > Hats > Caps", "Warm & dry\nOptions: Red, Blue, Grey\nTags: wool, winter"),
        ("Mugs", ""),
    ]


WOO = r"""ID,Type,SKU,Name,Published,Visibility in catalog,Short description,Description,Date sale price starts,
Date sale price ends,Sale price,Regular price,Categories,Parent,Grouped products
2,variation,,Coat - Red,1,visible,,,,,45,60,,id:1,
1,variable,coat,Coat,1,visible,Warm.,[vc_row]Lined.\nWashable.[/vc_row],,,,,"Sale, Clothes > Coats\, long",,
3,"variation, virtual",coat-b,Coat - Blue,1,visible,,,,,,50,,coat,
4,variation,,Coat - Old,0,visible,,,,,,5,,coat,
5,simple,,Ends today,1,visible,,,2025-06-01,2025-06-15,8,10,,,
6,simple,,Ended,1,search,,,,2025-06-14 23:59:59,8,10,,,
7,simple,sock,Not begun,1,hidden,,,2025-07-01,,2,3,,,
8,simple,,Draft,'-1,visible,,,,,,1,,,
9,simple,,Private,0,visible,,,,,,1,,,
10,grouped,,Set,1,visible,,,,,,,,,"coat, sock, id:8"
11,variable,,Gone,1,visible,,,,,,,,,
12,variation,,Gone - S,0,visible,,,,,,4,,id:11,
""".replace(",\nDate", ",Date")
CHINESE_NAMES = "ID,类型,SKU,名称,已发布,在列表页可见,简短描述,描述,"
CHINESE_NAMES += "促销开始日期,促销截止日期,促销价格,常规售价,分类,父级,分组产品\n"


@pytest.mark.parametrize("data", [WOO, CHINESE_NAMES + WOO.partition("\n")[2]], ids=["English", "Chinese"])
def test_a_woocommerce_product_has_the_lowest_price_at_which_it_sells_today(data):
    off_sale = {"7": "hidden", "8": "draft", "9": "unpublished", "11": "no variant on sale"}
    assert offered(data) == {"1": 45, "5": 8, "6": 10, "10": 3, **off_sale}
    coat = read(data)[0]
    assert (coat["category"], coat["description"]) == ("Clothes > Coats, long", "Warm.\nLined.\nWashable.\nTags: Sale")


def test_a_variant_without_its_product_is_named():
    fault = read(WOO + "13,variation,,Lost,1,visible,,,,,,4,,hat,\n")[-1]
    assert fault == "line 14: It is a variant of 'hat', and no row with a title has that name."


@pytest.mark.parametrize(
    ("data", "prices"),
    [
        ("id,title,price,sale price,status\n1,a,5,4,new\n2,b,5,0,\n3,c,5,,Archived", {"1": 4, "2": 5, "3": "archived"}),
        ("编号,商品名,原价,现价,状态\n1,茶,9,8,在售\n2,酒,9,,已下架", {"1": 8, "2": "unpublished"}),
        ("sku,title,handle,price\nk1,Knife,oak,9\nk2,Cleaver,oak,12", {"k1": 9, "k2": 12}),
        (
            '{"products": [{"id": 1, "title": "a", "handle": "a", "variants": [{"price": "9"}, {"price": 7}]}]}',
            {"1": 7},
        ),
    ],
)
def test_any_catalogue_may_have_sale_prices_and_a_status(data, prices):
    assert offered(data) == prices


def test_a_derived_id_holds_through_a_new_price_order_and_category():
    jam, tea = read("name,category,price\nJam,Food,2\nTea,Food,3")
    assert jam["id"] == "p-3625d3a3a7035a43"
    assert [each["id"] for each in read("price,name,category\n4, TEA ,Drinks\n1,Jam,")] == [tea["id"], jam["id"]]


def test_rows_with_no_id_are_one_product_only_if_they_are_alike_but_for_the_price():
    *products, total = read("name,category,price\nPlain,Mugs,5\nPlain,Shirts,20\nPlain,Mugs,4\nTotal,,29")
    assert [(each["category"], each["price"]) for each in products] == [("Mugs", 4), ("Shirts", 20)]
    assert (len({each["id"] for each in products}), total) == (2, "line 5: It is a total, and no product.")


def test_a_spreadsheets_cells_are_read_as_they_are_shown():
    def change(book):
        book["Tea"]["A2"].number_format = "0000"
        book["Tea"].merge_cells("C2:C3")

    rows = [["id", "title", "category", "price"], [7, "Oolong", "Tea", 1.234], [6901234567892.0, 1984, None, "=D2*2"]]
    saved = repacked(workbook(change, Tea=rows), lambda xml: re.sub(rb"</f><v ?/?>(?:</v>)?", b"</f><v>2.468</v>", xml))
    assert [(each["id"], each["title"], each["category"], each["price"]) for each in read(saved)] == [
        ("0007", "Oolong", "Tea", 1.234),
        ("6901234567892", "1984", "Tea", 2.468),
    ]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ([1, "Jam", "=2*3"], "price is a formula with no saved result"),
        ([1, "#REF!", 2], "title is the error #REF!"),
        ([date(2025, 1, 2), "Jam", 2], "id is the date or time 2025-01-02"),
        ([1.23456789012345e17, "Jam", 2], "id is 123456789012344992, and a spreadsheet rounds"),
    ],
)
def test_a_cell_that_a_spreadsheet_has_spoiled_is_named(row, reason):
    (fault,) = read(workbook(S=[["id", "title", "price"], row]))
    assert fault.startswith(f"S, row 2: {reason}")


def test_each_sheet_of_products_is_read_and_the_others_are_named():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    header, unread = ["id", "name", "price"], Unread()
    sheets = {"Notes": [["Hello"]], "Suppliers": [["id", "name"], [1, "Acme"]], "Old": [header, [1, "Jam", 1]]}
    data = workbook(hide, **sheets, Food=[header, [1, "Jam", 2]], Drink=[header[::-1], [3, "Tea", 2]])
    assert [(each["title"], each["price"]) for each in read(data, unread=unread)] == [("Jam", 2), ("Tea", 3)]
    assert unread.sheets.keys() == sheets.keys()


def test_a_spreadsheet_that_unpacks_to_too_much_or_declares_entities_is_refused(monkeypatch):
    data = workbook(S=[["title"], ["Jam"]])
    with pytest.raises(CommandError, match="damaged"):
        read(repacked(data, lambda xml: xml.replace(b"<worksheet ", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet ')))
    monkeypatch.setattr(spreadsheet, "MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(CommandError, match="over the limit of 1 MB"):
        read(repacked(data, lambda xml: xml + b" " * 2**18))


@pytest.fixture
def client(cluster, tenant):
    with tiermem.Client(cluster.grpc_address, tenant.key) as client:
        yield client


def stored_after(client, path, text):
    path.write_text(text, encoding="utf-8")
    import_catalog(client, path, "", "utf-8", as_json=False)
    return {each.id: each.price for each in client.list_products()}


def test_a_product_stored_under_its_sku_keeps_it_until_it_goes_off_sale(client, tmp_path, capsys):
    client.put_products([{"id": each, "title": "Old"} for each in ("CAP-R", "CAP-B", "POT", "other")])
    assert stored_after(client, tmp_path / "f", SHOPIFY) == {"CAP-R": 18, "mug": 7, "other": None}
    assert [line for line in capsys.readouterr().out.splitlines() if line[:1].isalpha()] == [  # the rest is logged
        "Products: 1 created, 1 updated, 0 unchanged, 0 skipped.",
        "Left out 3 products not on sale: 1 draft, 1 unpublished, 1 hidden.",
        "Removed 1 product stored earlier, and now not on sale.",
        "Merged 3 rows of variants or pictures. A product has its lowest price.",
        "Removed 1 product stored earlier, and now part of another.",
    ]
    assert stored_after(client, tmp_path / "f", SHOPIFY) == {"CAP-R": 18, "mug": 7, "other": None}
    assert stored_after(client, tmp_path / "f", SHOPIFY.replace("active", "archived")) == {"other": None}


def test_variations_that_were_stored_as_products_go(client, tmp_path):
    client.put_products([{"id": str(number), "title": "Old"} for number in range(1, 13)])
    assert stored_after(client, tmp_path / "f", WOO).keys() == {"1", "5", "6", "10"}


def test_an_import_says_that_it_derived_ids_and_a_namesake_doubles_nothing(client, tmp_path, capsys):
    (first,) = stored_after(client, tmp_path / "f", "name,category,price\nPlain,Mugs,5")
    assert "Derived 1 id from titles." in capsys.readouterr().out
    later = stored_after(client, tmp_path / "f", "name,category,price\nPlain,Mugs,6\nPlain,Shirts,20")
    assert (later[first], len(later)) == (6, 2)
