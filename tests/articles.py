"""An invented article in each language, as its sentences."""

ARTICLES = {
    "id": [
        "Pemerintah Kota Tegal akan membuka pasar ikan baru di dekat pelabuhan pada bulan depan.",
        "Pasar itu menampung 240 pedagang yang selama ini berjualan di tepi jalan.",
        "Pembangunannya menghabiskan Rp 18 miliar dan berlangsung selama dua tahun.",
        "Setiap kios dilengkapi air bersih, listrik, dan tempat penyimpanan es.",
        "Para pedagang tidak perlu membayar sewa selama enam bulan pertama.",
        "Sebagian dari mereka khawatir pembeli enggan datang karena letaknya lebih jauh.",
        "Dinas perhubungan berjanji menambah dua trayek angkutan menuju pelabuhan.",
        "Lahan bekas pasar lama akan dijadikan taman dan tempat parkir.",
        "Warga sekitar menyambut baik rencana tersebut.",
        "Peresmian akan diramaikan dengan lomba memasak ikan.",
    ],
    "vi": [
        "Thành phố Quy Nhơn sẽ mở một chợ cá mới gần cảng vào tháng tới cho 240 tiểu thương.",
        "Những người này lâu nay phải buôn bán ở ven đường.",
        "Công trình tốn 18 tỷ đồng và được xây dựng trong hai năm.",
        "Mỗi quầy hàng đều có nước sạch, điện và chỗ trữ đá.",
        "Tiểu thương không phải trả tiền thuê trong sáu tháng đầu.",
        "Một số người lo rằng khách sẽ ngại đi xa hơn.",
    ],
    "en": [
        "The city of Tegal will open a new fish market near its harbour next month.",
        "The market has room for 240 traders who now sell by the roadside.",
        "It took two years to build, and cost Rp 18 billion.",
        "Each stall has clean water, power and a store for ice.",
        "The traders will pay no rent for the first six months.",
        "Some of them fear that buyers will not travel so far.",
        "The transport office has promised two more bus routes to the harbour.",
        "The old site will become a park.",
    ],
}
