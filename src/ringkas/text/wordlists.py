"""The words of English, Indonesian and Vietnamese news that tell where a sentence ends."""


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Abbreviations that stand before a name, and so end no sentence.
TITLES = _listed(
    "mr mrs ms messrs dr prof st gen sen rep gov lt col sgt capt rev mt ft vs v maj adm brig cmdr "
    "sens reps govs cdr cpl pvt pfc spc det insp supt const hon pres atty amb fr msgr asst assoc "
    "dept univ e.g approx "
    "i.e cf jl jln gg drs dra drg drh ir hj kh bpk bp sdr sdri ny nn tn yth alm almh ust ustd pdt "
    "kab kec kel prov ds dsn kp komp perum gd pt cv ud pd fa rp dok kol letjen mayjen brigjen "
    "irjen komjen jend letkol kapt lettu letda kombes kompol akbp akp iptu ipda aiptu bripka "
    "briptu bripda pol purn inf plt pj pjs plh moh muh mohd muhd abd a.n u.p d.a s.d"
)
TITLES_IN_VIETNAMESE = TITLES | _listed(
    "tp tx tt gs pgs ts tskh ths th.s bs ks ls ds cn nxb ck cki ckii"
)
# In lowercase, amid cased text, these are words or units.
ALSO_WORDS = _listed("gen sen rep col kol pol ft ms rev hon dok fa gd const univ dept")
BEFORE_A_NUMBER = _listed(
    "no nos vol art sec ch fig p pp est tel ext ver hlm hal tgl pkl pukul thn th telp rt rw "
    "km lt kav ps psl jan feb mar apr jun jul aug agu ags agt sep sept oct okt nov dec des tr q"
)
# Abbreviations that follow a name, whether or not the sentence goes on.
AFTER_A_NAME = _listed("jr sr inc corp co ltd bros plc esq ave blvd rd tbk pte bhd sdn")
BEFORE_A_LETTER = _listed(
    "berinisial inisial inisialnya vitamin kelas grup tipe golongan hepatitis seri serie blok "
    "group plan grade type"
)
TIME_QUALIFIERS = _listed(
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May "
    "June July August September October November December Eastern Central Mountain Pacific Local"
)
# With a capital, these open a sentence and are no part of a name.
OPENERS = _listed(
    "A An The This That These Those There Then It Its I He She They We You His Her Their Our My "
    "But And Or Yet However Meanwhile Still Also Now In On At By For From With Without As After "
    "Before Since During If When While Although Though Because Despite According Some Many Most "
    "More Both All Each Other Others Another Several No Not Nobody None One Two Three What Why How "
    "Who Where Last Earlier Later Police Officials People Residents About Only Such Under "
    "Ia Dia Mereka Kami Kita Saya Aku Beliau Ini Itu Hal Namun Tetapi Tapi Sementara Sedangkan "
    "Selain Setelah Sebelum Sejak Saat Ketika Kini Lalu Kemudian Menurut Dalam Pada Di Dari Dengan "
    "Untuk Karena Sebab Jika Kalau Meski Meskipun Hingga Akibat Berdasarkan Adapun Bahkan Padahal "
    "Para Sejumlah Beberapa Banyak Semua Seluruh Sebagian Seorang Sebanyak Sekitar Puluhan Ratusan "
    "Ribuan Tak Tidak Belum Ada Warga Polisi Petugas Korban Pelaku Tersangka Pemerintah Pihak "
    "Kasus Acara Harga Pria Peserta Pedagang Kedua Usai Selama Sebagai Seperti Terkait "
    "Justru Bahwa Apalagi Hanya Sedang Oleh Bagi Atas Lewat Melalui Tentu Memang Baik "
    "Ông Bà Họ Nó Tôi Chúng Sau Trước Khi Lúc Tuy Nhưng Còn Theo Tại Trong Với Vì Nếu Để Đến Đây "
    "Đó Hiện Ngày Những Các Nhiều Một Vụ Việc Người Ngoài Qua Từ Cũng Cụ Nạn Cơ Khoảng Về Được "
    "Ở Chiếc Sự Hắn Vào Hôm Tối Chiều"
)
# No line of finished text ends in one, and a headline leaves them in lowercase.
LINKING_WORDS = _listed(
    "a an the of in on at to for from by with and or but as that than into over its their his is "
    "are was were has have had di ke dari dan atau yang untuk pada oleh dengan dalam kepada bagi "
    "tentang sebagai bahwa karena serta hingga sejak terhadap antara per para kata ujar menurut vs "
    "của và tại ở với cho do bởi từ là các những rằng hoặc thuộc ông bà tỉnh huyện"
)
SPEECH_VERBS = _listed(
    "said says asked asks shouted yelled cried exclaimed wrote added told replied demanded "
    "wondered tweeted posted joked recalled screamed whispered responded continued insisted "
    "kata katanya ujar ujarnya tanya tanyanya bertanya seru serunya berseru teriak teriaknya "
    "berteriak ucap ucapnya tutur tuturnya tegas tegasnya tulis tulisnya hỏi nói hét kể than thốt"
)
