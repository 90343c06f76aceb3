from datetime import date

from tests.support import cli, commit

POSTS = """\
Company,Created At,Tweet,Likes,Retweets,Lang,ID
norvik,2024-05-01T23:30:00-04:00,#Hiring: @Ana a@n.example &#x27; https://n.example/#jobs #1,"1,204",1.2K,en-GB,1
Norvik,2024-05-03T09:00:00Z,RT @bo: #news,0,900,und,2
Quillo,2024-06-01T09:00:00Z,Good morning,-3,,fr,1.79E+18
Quillo,2024-06-01T10:00:00Z,Good morning,1,0,fr,1.79E+18
Quillo,2024-06-01T10:00:00Z,Good morning,1,0,fr,1.79E+18
"""


def imported(tmp_path, text, *options):
    (tmp_path / "posts.csv").write_text(text, "utf-8")
    return cli("import", "posts", tmp_path / "posts.csv", *options)


def test_a_file_of_posts(store, tmp_path):
    commit(store, companies=[{"company_id": "c1", "name": "Norvik"}])
    outcome = imported(tmp_path, POSTS)
    assert '"-3" is not a count' in outcome.output
    assert "1 rows repeat" in outcome.output
    columns = "company_id, known_on, hashtags, mentions, language, likes, reposts"
    assert store.query(f"SELECT {columns} FROM posts ORDER BY known_on, likes").rows() == [
        ("c1", date(2024, 5, 2), ["hiring"], ["ana"], "en", 1204, 1200),
        ("c1", date(2024, 5, 3), ["news"], ["bo"], None, None, None),
        ("quillo", date(2024, 6, 1), [], [], "fr", 1, 0),
        ("quillo", date(2024, 6, 1), [], [], "fr", None, None),
    ]
    assert store.query("SELECT company_id, read_from, read_until FROM post_coverage ORDER BY ALL").rows() == [
        ("c1", date(2024, 5, 2), date(2024, 6, 1)),
        ("quillo", date(2024, 6, 1), date(2024, 6, 1)),
    ]
    assert store.listed_companies()["name"].to_list() == ["Norvik", "Quillo"]


def test_files_may_overlap(store, tmp_path):
    imported(tmp_path, POSTS)
    imported(tmp_path, POSTS)
    assert len(store.batches()) == 1
    imported(tmp_path, POSTS + "Quillo,2024-06-02,Good night,0,0,fr,\n")
    assert store.query("SELECT count(DISTINCT post_id) FROM posts").item() == 5


def test_mentions_and_other_networks(store, tmp_path):
    imported(tmp_path, "company,date,text,platform,author,is_own\nNorvik,2024-05-01,Hi @bo.example.,Bluesky,@Ana,no\n")
    assert store.query("SELECT network, author, is_own, mentions FROM posts").rows() == [
        ("bluesky", "ana", False, ["bo.example"])
    ]


def test_a_language_may_be_named(store, tmp_path):
    names = ["English", "deu", "pt_BR", "no", "zxx", "Elvish"]
    rows = "".join(f"Norvik,2024-05-0{day},Hi,{name}\n" for day, name in enumerate(names, 1))
    assert '"Elvish" is not a language' in imported(tmp_path, f"company,date,text,language\n{rows}").output
    languages = store.query("SELECT language FROM posts ORDER BY known_on")["language"]
    assert languages.to_list() == ["en", "de", "pt", "no", None, None]


def test_a_bad_row_stores_nothing(store, tmp_path):
    text = "company,date,text,platform\nNorvik,2024-05-01,,Myspace\n"
    assert 'row 2: platform "Myspace" is not X' in imported(tmp_path, text).stderr
    assert imported(tmp_path, text, "--skip-bad-rows").exit_code == 0
    assert not store.batches()
