"""The words with which news sites mark what is no part of the story."""

import re

_LINK = (
    "(?:baca|simak|lihat|tonton|saksikan|cek) (?:juga|pula)(?: video(?:nya)?)?|baca|simak video"
    "|baca (?:selengkapnya|berita lainnya)|(?:berita|artikel) (?:terkait|lainnya)|pilihan editor"
    "|read (?:more|also|next)|also read|see also|related(?: (?:articles?|story|stories|news))?"
    "|(?:xem|đọc) thêm|(?:tin|bài|bài viết) liên quan|có thể bạn quan tâm"
)
PICTURE = (
    "(?:sumber |keterangan )?(?:foto|gambar)|ilustrasi|photograph|caption"
    "|(?:file )?(?:photo|image|picture)(?: credit)?"
    "|(?:nguồn |hình )?ảnh(?: minh h(?:ọa|oạ))?|đồ h(?:ọa|oạ)"
)
_CREDIT = (
    "penulis|pewarta|reporter|editor|penyunting|redaktur|kontributor|fotografer|oleh|sumber|tags?"
    "|author|source|credit|tác giả|nguồn|bài và ảnh|thực hiện|biên tập"
)
# A label opens a line or a sentence. Without its colon, it must be all of the line.
LABEL = re.compile(
    rf"[\[(>* -]{{0,5}}(?:(?P<link>(?:{_LINK})(?: ?:|$)|(?:baca|simak) juga [-–]"
    r"|(?:(?<=>>)|(?<=>> ))(?=\w[^.]*$))"
    rf"|(?P<picture>(?:{PICTURE}) ?:)|(?P<credit>(?:{_CREDIT}) ?:)"
    r"|(?P<advertisement>(?:advertisement|iklan|quảng cáo|sponsored(?: content)?)\W{0,3}$)) *",
    re.IGNORECASE,
)
