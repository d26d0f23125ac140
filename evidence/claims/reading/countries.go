package reading

// countries are places and their adjectives, between commas. A model knows how they stand to other places, which a page need not say.
const countries = `afghanistan afghan,africa african,albania albanian,algeria algerian,america american usa,argentina argentine argentinian,armenia armenian,
asia asian,australia australian,austria austrian,bangladesh bangladeshi,belarus belarusian,belgium belgian,bolivia bolivian,
brazil brazilian,britain british uk,bulgaria bulgarian,canada canadian,chile chilean,china chinese,colombia colombian,
croatia croatian,cuba cuban,czechia czech,denmark danish,egypt egyptian,england english,estonia estonian,
ethiopia ethiopian,europe european,finland finnish,france french,germany german,ghana ghanaian,greece greek,
hungary hungarian,iceland icelandic,india indian,indonesia indonesian,iran iranian,iraq iraqi,ireland irish,
israel israeli,italy italian,jamaica jamaican,japan japanese,kenya kenyan,korea korean,latvia latvian,
lebanon lebanese,lithuania lithuanian,malaysia malaysian,mexico mexican,morocco moroccan,nepal nepalese,netherlands dutch,
nigeria nigerian,norway norwegian,pakistan pakistani,peru peruvian,philippines filipino,portugal portuguese,romania romanian,
russia russian,scotland scottish,serbia serbian,singapore singaporean,slovakia slovak,slovenia slovenian,spain spanish,
sweden swedish,switzerland swiss,syria syrian,taiwan taiwanese,thailand thai,tunisia tunisian,turkey turkish,
ukraine ukrainian,uruguay uruguayan,venezuela venezuelan,vietnam vietnamese`
