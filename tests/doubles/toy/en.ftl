block-toy-refused = Toyland said no.
    .needs = another text.
block-doctor-toy = Toyland knows { $room }.
setup-toy-key = Your key to Toyland
