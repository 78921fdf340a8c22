"""A catalogue's file, as shops save one."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.catalog.prices import read_price
from tiermem_cli.files.catalog.products import read_products
from tiermem_cli.files.json_files import Fault
from tiermem_cli.remote.import_catalog import import_catalog

PRODUCTS = [
    {"id": "007", "title": '27" Monitor, matt', "category": "Tech / Screens", "description": "", "price": 1299.5},
    {"id": "b2", "title": "龙井茶", "category": "茶", "description": "Two\nlines", "price": None},
]
CLEAN = "id,title,category,description,price\n"
CLEAN += '007,"27"" Monitor, matt",Tech / Screens,,1299.50\nb2,龙井茶,茶,"Two\nlines",\n'


def read(data, mark="", encoding="utf-8"):
    rows = read_products(io.BytesIO(data.encode() if isinstance(data, str) else data), "f", mark, encoding, set())
    return [f"{row.place}: {row.reason}" if isinstance(row, Fault) else row.value for row in rows]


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
        json.dumps({"products": [{key.title(): value for key, value in each.items()} for each in PRODUCTS]}),
    ],
)
def test_every_ordinary_form_reads_as_the_clean_one(data):
    assert read(data) == PRODUCTS


def test_what_a_data_frame_writes_is_read_as_it_was_meant():
    assert read("id,title\n12.0,Jam")[0]["id"] == "12"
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
    assert read(f"id;title;price\n1;a;1.200\n2;b;{other}", mark)[0]["price"] == price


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
    [("", "no header"), ("1,Jam,2\n", "no header"), (b"PK\x03\x04", "spreadsheet"), ("id,title,Title\n", "2 columns")],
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
