import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.common.errors import RingkasError
from ringkas.corpora.documents import read_documents


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [document for _, document in read_documents(folder / name)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,document\n1,"One, two."\n2,\n3,Three.\n'),
        ("a.csv", "\ufeffID;Document \r\n1;One, two.\r\n;\r\n \r\n\r\n2;\r\n3;Three."),
        ("a b.CSV", "Our articles,\n\nid\tDOCUMENT\n1\tOne, two.\n2\t\n3\tThree.\n"),
        ("a.csv", 'document\n"One, two."\n""\nThree.\n'),
        ("a.csv", 'id,document\n1,"One, two."\n\ufeffID,Document\n2,\ndocument,id\nThree.,3\n'),
        ("a.json", '\n [{"document": "One, two."},\n{"document": ""}, {"document": "Three."}]'),
        ("a.json", '{"document": "One, two."}\n{"document": ""}\n{"document": "Three."}'),
        (
            "a.jsonl",
            '\ufeff{"Document": "One, two."}\r\n\r\n{"document": null}\n{"document": "Three."}',
        ),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    assert read(tmp_path, name, content) == ["One, two.", "", "Three."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "document\nOne, two.\n", "line 2: 2 cells under 1 headers"),
        ("a.csv", 'document\nfine\n"never closed\nmore\n', "line 3: unexpected end"),
        ("a.csv", "text\nOne.\n", "no header with a column 'document'"),
        ("a.csv", "document,Document\na,b\n", "occurs 2 times"),
        ("a.csv", "document\ncafé\n".encode("cp1252"), "line 2: not UTF-8"),
        ("a.txt", "text".encode("utf-16-le"), "line 1: has a NUL byte"),
        ("a.txt", "word\n" * 200_001, "may have 1,000,000 characters"),
        ("a.jsonl", '{"document": "a"}\n{"text": "b"}', "line 2: no field 'document' among text"),
        ("a.jsonl", '{"document": ["a"]}', "must be text, not list"),
        ("a.json", '[{"document": "a"}, "b"]', "item 2: expected a JSON object"),
        ("a.jsonl", '{"document": "a"', "line 1: not JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_names_the_line_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(RingkasError, match=message):
        read(tmp_path, name, content)


@given(st.lists(st.text(list('ab ,;"\n\té'))), st.sampled_from(",;\t"))
def test_any_csv_reads_back(tmp_path_factory, documents, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "document"), *enumerate(documents)])
    assert read(tmp_path_factory.mktemp("csv"), "a.csv", text.getvalue()) == documents
