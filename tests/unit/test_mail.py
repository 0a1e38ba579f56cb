"""A saved e-mail gives the same text, however it was wrapped for sending."""

from email.message import EmailMessage
from email.mime.text import MIMEText

import pytest

from pacnotes import mail, spam

SUBJECT, BODY = "FREE crédit", "Order now, and receive $5,000 & more!\nCafé money = yours."
TEXT = f"{SUBJECT}\n\n{BODY}"
HTML = """<html><head><title>Meeting</title><style>p {font: edu}</style></head><body>
<p>Order   now, and <b>rec</b>eive
$5,000&nbsp;&amp; more!<br>Caf&eacute; money = <a href="x">yours</a>.</p>
<![odd]><!-- george --><script>project("<p>")</script></body></html>"""
HEADERS = b"From: a@example.org\nTo: b@example.org\n"


def letter(body=BODY, *, html=None, attachment=None, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "george@example.org", SUBJECT
    message.set_content(body, **options)
    if html:
        message.add_alternative(html, subtype="html", cte="base64")
    if attachment:
        message.add_attachment(attachment, filename="notes.txt")
    return message.as_bytes()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "mine.eml").write_bytes(data)
        return mail.read(tmp_path / "mine.eml")

    return read


SAME = {
    "8 bits": letter(cte="8bit"),
    "base64": letter(cte="base64"),
    "quoted-printable": letter(cte="quoted-printable"),
    "Latin-1": letter(cte="quoted-printable", charset="iso-8859-1"),
    "UTF-16": MIMEText(TEXT, "plain", "utf-16").as_bytes(),
    "HTML only": letter(HTML, subtype="html"),
    "both versions": letter(html="<p>Another version</p>"),
    "blank plain version": letter(" ", html=HTML),
    "attachment": letter(html=HTML, attachment="meeting " * 50),
    "CRLF": letter(cte="8bit").replace(b"\n", b"\r\n"),
    "mark and blank line": b"\xef\xbb\xbf\n" + letter(cte="base64"),
    "from a mailbox": b"From george Fri Jan  1 00:00:00 1999\n" + letter(cte="base64"),
    "loose header": letter(cte="base64").replace(b"base64", b"BASE64 "),
    "trailing spaces": letter(cte="base64").replace(b"?=\n", b"?=  \n"),
    "blank character set": letter(cte="base64").replace(b'"utf-8"', b'""'),
    "not an e-mail": TEXT.encode("utf-8-sig"),
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_a_file_or_its_pasted_source_is_scored_as_its_text(read, data):
    assert read(data) == TEXT
    assert spam.features(data.decode()).tolist() == spam.features(TEXT).tolist()


def test_a_character_set_is_decoded_once(read):
    data = letter(cte="8bit", charset="cp1252")
    assert read(data) == mail.text(data.decode("cp1252")) == TEXT


def test_a_message_in_several_pieces_is_read_whole(read):
    parts = b"--x\n\nOne\n--x\nContent-Type: image/png\n\nPNG\n--x\n\nTwo\n--x--\n"
    assert read(HEADERS + b"Content-Type: multipart/mixed; boundary=x\n\n" + parts) == "One\n\nTwo"


@pytest.mark.parametrize("note", ["Subject: lunch\n\nAt one?", "RE: it\nPS: soon", "", "<b>x</b>"])
def test_a_note_is_not_taken_for_an_email(note):
    assert mail.text(note) == note


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (HEADERS + b"Content-Type: image/png\n\nPNG", "no subject and no text"),
        (HEADERS + b"Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
        (HEADERS + b"Content-Type: multipart/mixed; boundary=x\n\nHello", "parts cannot be found"),
        (HEADERS + b"Content-Transfer-Encoding: base64\n\nRlJFR", "cut short"),
        (HEADERS + b"Content-Type: text/plain; charset=runes\n\nHello", "'runes', is unknown"),
        (b"\xd0\xcf\x11\xe0 an Outlook file", "neither an e-mail nor UTF-8"),
        (TEXT.replace("é", "e").encode("utf-16-le"), "neither an e-mail nor UTF-8"),
    ],
)
def test_what_cannot_be_read_is_refused_and_not_scored(read, data, reason):
    with pytest.raises(ValueError, match=f"mine.eml.*{reason}"):
        read(data)


@pytest.mark.parametrize("function", [mail.read, mail.text])
def test_an_argument_of_the_wrong_kind_is_refused(function):
    with pytest.raises(ValueError, match="must be"):
        function(b"Subject: hello")
