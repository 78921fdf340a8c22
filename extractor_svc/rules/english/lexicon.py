"""English words by class. Patterns name a class in lower case: `@often` for OFTEN, `#pets` for PETS."""


def _words(text: str) -> frozenset[str]:
    """Entries are separated by spaces; an underscore joins the words of one entry."""
    return frozenset(entry.replace("_", " ") for entry in text.split())


def _pairs(text: str) -> dict[str, str]:
    return dict(entry.split(">") for entry in text.split())


# Grammar

SPELLINGS = _pairs("""
    favourite>favorite fave>favorite fav>favorite favourites>favorites colour>color luv>love u>you ur>your
    pls>please plz>please cuz>because coz>because bc>because yrs>years yr>year bday>birthday b-day>birthday
    rly>really &>and alergic>allergic practise>practice tho>though
""")
IRREGULAR_PAST = _pairs("""
    was>be were>be had>have did>do got>get went>go grew>grow left>leave bought>buy sold>sell took>take gave>give
    became>become began>begin ate>eat drank>drink drove>drive rode>ride ran>run taught>teach spoke>speak kept>keep
    made>make lost>lose broke>break said>say told>tell wrote>write thought>think found>find meant>mean came>come
    felt>feel spent>spend swam>swim sang>sing won>win knew>know met>meet saw>see forgot>forget
""")
IRREGULAR_VERBS = IRREGULAR_PAST | _pairs("""
    am>be is>be are>be been>be being>be has>have having>have does>do gone>go goes>go gotten>get grown>grow given>give
    taken>take eaten>eat
""")
SUBJECT_PRONOUNS = _words("i we you he she it they that there who what")
MODALS = _words("can could will would shall should may might must")
AUXILIARIES = MODALS | _words("am is are was were do does did have has had")
QUESTION_WORDS = _words("what which who whom whose where when why how")
ARTICLES = _words("a an the some any")
QUANTIFIERS = _words("a_lot_of lots_of a_ton_of tons_of loads_of a_couple_of a_bunch_of plenty_of")
HOURS = _words("full_time part_time full-time part-time remotely nights weekends mostly mainly")
POSSESSIVES = _words("my our his her their")
COORDINATORS = _words("and but or nor plus yet")
PREPOSITIONS = _words("""
    about above across after against along among around as at before behind below beside between by despite during
    except for from in including inside into like near of off on onto out outside over per since than through
    throughout till to toward towards under until up upon via with within without
""")
POINTERS = _words("""
    it its this that these those them him hers you your yours yourself me us myself itself one ones both either neither
    something anything everything nothing someone anyone everyone nobody none here there such so same
""")
SUBORDINATORS = QUESTION_WORDS | _words("""
    because if unless while whilst whenever wherever although though whereas whether that so then cause
""")
ADVERBS = _words("""
    really also just still currently now actually absolutely totally definitely truly honestly simply quite very
    recently already finally originally mostly mainly only generally personally particularly especially kinda pretty
    seriously genuinely basically officially too even much so super highly severely extremely deathly mildly slightly
    strictly happily newly both all completely fully strongly rather fairly somewhat presently primarily literally
    always usually often sometimes normally typically regularly rarely seldom occasionally ever kind_of sort_of a_bit
    a_little in_fact
""")
INTENSIFIERS = _words("""
    big huge massive great lifelong real avid total die-hard major serious severe mild bad slight die_hard intense deep
    terrible strong new life-threatening strict special healthy balanced good
""")
HEDGES = _words("maybe perhaps probably possibly apparently supposedly likely almost nearly")
HARDLY = _words("rarely seldom hardly barely scarcely")
TRAILERS = _words("""
    too also as_well a_lot a_bit a_little very_much so_much much at_all anymore any_more any_longer either now nowadays
    these_days again lately recently currently though tho lol haha lmao tbh btw by_the_way please thanks thank_you
    actually really instead already yet still more_than the_most most best the_best ago someday some_day one_day soon
    eventually anyway unfortunately sadly honestly right_now at_the_moment for_now full_time part_time full-time
    part-time myself here there overall in_general for_sure to_be_honest in_my_free_time in_my_spare_time for_fun
    for_a_living especially particularly such_as fyi ok okay badly after_all of_course for_real as_you_know very_well
    due_to entirely altogether sometimes occasionally whenever
""")

# Time

WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = _words("""
    january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec
""")
PERIODS = (
    WEEKDAYS
    | MONTHS
    | _words("""
        second minute hour day night morning afternoon evening week weekend weekday fortnight month year decade spring
        summer autumn fall winter semester term time while age
    """)
)
BRIEFLY = _words("""
    today tonight tomorrow yesterday temporarily this_week this_weekend this_morning this_afternoon this_evening
    this_time this_once last_night for_the_week for_the_weekend for_the_day for_the_night for_a_few_days for_a_week
    for_a_bit for_a_moment for_a_second for_a_change on_vacation on_holiday for_lent for_the_summer for_the_winter
    for_the_month for_the_semester for_the_holidays for_the_next this_month until_monday until_tuesday until_wednesday
    until_thursday until_friday until_saturday until_sunday
""")
FOR_NOW = _words("right_now at_the_moment for_now just_now atm rn")
ENDED = _words("anymore any_more any_longer no_longer no_more")
BYGONE = _words("as_a_kid as_a_child as_a_teenager back_then formerly previously once")
USUALLY = _words("always usually often normally typically regularly only mostly generally")
OFTEN = _words("""
    daily weekly monthly nightly regularly often religiously every each most_days most_mornings most_evenings
    most_nights most_weekends on_weekends at_weekends on_the_weekends on_the_weekend at_the_weekend on_weekdays
    on_mondays on_tuesdays on_wednesdays on_thursdays on_fridays on_saturdays on_sundays once_a twice_a times_a
    times_per days_a nights_a hours_a a_day a_week all_the_time in_the_mornings in_the_evenings in_my_free_time
    in_my_spare_time for_fun as_a_hobby a_lot everyday
""")
NUMBERS = _words("""
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
""")

# What stands before a clause, and so whether the user claims it

SUPPOSING = _words("""
    if unless suppose supposing imagine imagining pretend pretending assume assuming wish whether hypothetically say
    dreamt dreamed dream hope hoping doubt in_case as_though even_if not_true not_that not_like lied joked wonder
    wondering until once for_example for_instance in_theory
""")
REPORTING = _words("""
    said says saying tell tells told telling wrote writes write writing claims claimed thinks thought believes asked
    asks reads read texted text assumes assumed insists goes sings sang quote according stating states type repeat
""")
DOUBTING = _words("think guess suspect believe reckon maybe perhaps probably possibly feel_like not_sure seems")
AFFIRMING = _words("""
    know forget remember note mind mention mentioned realised realized found_out turns_out learned discovered aware
    told_you tell_you i_said given considering now_that fyi confirmed admit must_say have_to_say should_say
""")
CONNECTIVES = COORDINATORS | _words("because since as so although though also then cause btw anyway")
CORRECTING = _words("sorry typo oops whoops actually correction wait i_mean i_meant scratch_that no rather my_bad")

# People

RELATIVES = _words("""
    little_one mother mom mum mommy mummy mama father dad daddy papa parent parents sister brother sibling son daughter
    child children kid baby toddler teenager twin wife husband spouse partner fiance fiancee fiancé fiancée girlfriend
    boyfriend gf bf hubby grandmother grandma granny nana grandfather grandpa granddad grandparent grandson
    granddaughter grandchild grandchildren grandkid aunt auntie uncle cousin niece nephew stepmother stepfather stepmom
    stepdad stepson stepdaughter stepchild stepchildren stepsister stepbrother half-sister half-brother mother-in-law
    father-in-law sister-in-law brother-in-law son-in-law daughter-in-law in-laws godson goddaughter boy girl newborn
    ex ex-wife ex-husband
""")
PEOPLE = RELATIVES | _words("""
    friend buddy pal mate bestie colleague coworker co-worker boss manager supervisor teammate classmate roommate
    flatmate housemate neighbor neighbour landlord landlady teacher tutor mentor coach doctor dentist therapist
    cofounder co-founder nanny family
""")
NAMED = _words("named called")
# Only for "im tom": a name typed in lower case, with nothing to announce it.
GIVEN_NAMES = _words("""
    aaron adam ahmed aisha alan alex alice ali amanda amy ana andrea andrew andy angela anna anne anthony arjun ashley
    ben beth brian carlos carol charlie chloe chris claire dan daniel dave david diego elena eli elizabeth ella emily
    emma eric ethan eva fatima george greg hannah harry helen henry ian isabel ivan jack jake james jamie jane jason
    jeff jen jennifer jenny jess jessica jim joe john jon jose josh juan julia julie karen kate katie kelly kevin kim
    kyle laura lauren leo liam linda lisa liz lucas lucy luis luke marco maria mark martin mary matt max megan mia
    michael michelle mike mohammed nick nicole nina noah oliver olivia omar paul pete peter priya rachel rahul raj
    rebecca richard rob robert ryan sam sara sarah scott sean simon sofia sophie steve susan tim tom tony tyler zoe
""")
GREETINGS = _words("hi hello hey hiya howdy morning good greetings")
STUDENTS = _words("student undergrad undergraduate freshman sophomore junior senior")
NETWORKS = _words(
    "facebook instagram twitter reddit tiktok linkedin discord tinder zoom club gym team group call meeting"
)
TITLES = _words("mr mrs ms miss dr prof mr. mrs. ms. dr. prof. doctor professor")
NATIONALITIES = _words("""
    american british english scottish welsh irish canadian australian french german spanish italian portuguese dutch
    belgian swiss austrian swedish norwegian danish finnish icelandic polish czech slovak hungarian romanian bulgarian
    greek turkish russian ukrainian serbian croatian chinese japanese korean taiwanese vietnamese thai filipino
    indonesian malaysian singaporean indian pakistani bangladeshi nepali iranian iraqi israeli lebanese syrian egyptian
    moroccan nigerian kenyan ghanaian ethiopian mexican brazilian argentinian argentine chilean colombian peruvian
    cuban jamaican venezuelan asian african european hispanic latino latina arab
""")
LANGUAGES = NATIONALITIES | _words("""
    mandarin cantonese hindi urdu bengali tamil punjabi arabic hebrew persian farsi swahili tagalog malay latin catalan
    sign_language asl language
""")
FAITHS = _words("muslim jewish christian catholic protestant hindu buddhist sikh mormon atheist agnostic religious")
TRAITS = (
    NATIONALITIES
    | FAITHS
    | _words("""
        tall short blonde blond brunette redhead bald left-handed right-handed left_handed ambidextrous introvert
        introverted extrovert extroverted shy outgoing perfectionist night_owl early_bird early_riser morning_person
        gay lesbian bisexual queer trans transgender nonbinary non-binary male female man woman girl boy guy bilingual
        trilingual adopted only_child veteran immigrant expat homeowner millennial teenager minimalist feminist
        athletic strong skinny slim petite competitive creative artistic sporty outdoorsy frugal clumsy forgetful
        talkative lazy organized stubborn adventurous ambitious quiet curvy muscular fit wealthy rich spiritual orphan
        twin active assertive bookish brave chatty cheerful compassionate conservative cynical disorganized easygoing
        easy-going eccentric empathetic energetic generous geeky goth hardworking hard-working honest idealistic
        impatient impulsive independent indecisive kind lanky loyal messy moody musical neat nerdy open-minded pale
        patient pessimistic picky practical punctual quirky rational reserved romantic sarcastic sensitive sociable
        social stocky stylish superstitious thrifty tidy timid trusting unathletic witty tomboy homebody workaholic
        nerd geek chubby fat thin attractive beautiful handsome smart intelligent funny friendly anxious_person poor
        elderly young middle-aged black white biracial mixed_race optimistic homeless non-smoker nonsmoker smoker
        teetotal teetotaler sober democrat republican liberal
    """)
)
MARITAL = _words("married single divorced widowed engaged separated unmarried widow widower newlywed remarried")
PARENTS = _words("mother mom mum father dad parent grandmother grandma grandfather grandpa grandparent")
JOBS = _words("""
    accountant actor actress actuary administrator adviser advisor agent analyst animator apprentice architect artist
    assistant associate athlete attendant attorney auditor author babysitter baker banker barber barista barrister
    bartender blogger bookkeeper broker builder butcher caregiver carer carpenter cashier caterer ceo cfo chef chemist
    cleaner clerk coach coder comedian composer conductor consultant contractor cook coo coordinator cop copywriter
    counsellor counselor courier cto curator dancer dealer dentist designer detective dev developer dietitian diplomat
    director dispatcher dj doctor driver economist editor educator electrician engineer entrepreneur executive farmer
    filmmaker firefighter fireman fisherman florist founder co-founder cofounder freelancer gardener gp grad_student
    guard guide hairdresser handyman historian homemaker housekeeper housewife hygienist illustrator inspector
    instructor intern interpreter janitor jeweler journalist judge lawyer lead lecturer librarian lifeguard locksmith
    machinist maid manager marketer mason mathematician mechanic medic midwife miner minister model musician nanny
    novelist nurse nutritionist officer operator optician optometrist owner painter paralegal paramedic pastor
    pediatrician pharmacist photographer physician physicist physio physiotherapist pilot planner plumber poet
    policeman politician postdoc postman practitioner priest principal producer professor programmer psychiatrist
    publisher ranger realtor receptionist recruiter rep reporter representative researcher retired retiree roofer
    sailor salesman salesperson saleswoman scientist sculptor secretary self-employed servant singer soldier solicitor
    specialist sre statistician strategist student stylist supervisor surgeon surveyor tailor teacher technician teller
    tester therapist trader trainee trainer translator trucker tutor undergrad undergraduate unemployed vet
    veterinarian videographer waiter waitress welder worker writer youtuber freshman sophomore phd_candidate
    stay-at-home_mom stay-at-home_mum stay-at-home_dad
""") - {"owner"} | _words("business_owner shop_owner product_owner restaurant_owner")
JOB_ENDINGS = ("ist", "er", "or", "ician", "arian", "smith", "wright")
FIELDS = _words("""
    sales marketing finance accounting banking insurance retail it tech software engineering construction education
    healthcare medicine nursing law hr human_resources advertising publishing logistics manufacturing hospitality
    real_estate customer_service customer_support consulting research government media design security cybersecurity
    agriculture pharma biotech fintech academia journalism operations management recruitment industry sector field
    science development admin
""")
WORKPLACES = _words("""
    company firm startup start-up agency bank hospital clinic school university college factory plant warehouse shop
    store supermarket restaurant cafe bar pub hotel library museum lab laboratory office farm bakery pharmacy shelter
    nonprofit charity government studio salon gym center centre nursing_home mall daycare kindergarten kitchen
    department ranch zoo park airport theater theatre diner cafeteria garage dealership business church prison station
    mine mill
""")
FANS = _words("fan lover enthusiast addict buff nerd geek junkie fanatic aficionado")
HOBBYISTS = _words("""
    runner cyclist swimmer climber hiker gamer reader skier surfer skater golfer knitter collector player foodie
    traveler traveller birdwatcher volunteer guitarist pianist drummer violinist bookworm
""")
# They end like jobs.
NOT_JOBS = (
    HOBBYISTS
    | FANS
    | TRAITS
    | RELATIVES
    | _words("""
        beginner learner user customer member owner drinker sleeper eater believer follower subscriber winner survivor
        visitor foreigner stranger newcomer listener thinker talker walker procrastinator snorer renter investor buyer
        seller shopper saver spender commuter passenger minor major senior junior donor voter taxpayer supporter
        sufferer speaker starter riser bloomer worrier overthinker loner dreamer watcher viewer flyer flier hoarder
        pensioner neighbor neighbour consumer borrower lurker leader hard_worker fast_worker jogger rider lifter camper
        new_driver nervous_driver home_cook home_baker tourist optimist pessimist realist idealist pacifist socialist
        capitalist communist activist hobbyist purist racist finalist taker fighter quitter pleaser hater fixer doer
        achiever multitasker environmentalist conservationist nudist naturist survivalist novice vegetarian pescatarian
        pescetarian flexitarian baptist methodist libertarian patient guest regular resident citizen native grader
        boomer person
    """)
)
# "I'm a…" that says nothing of the user's life.
FIGURES_OF_SPEECH = _words("""
    computer idiot fool moron mess disaster failure loser genius joke bit little lot tad human being robot bot ai model
    wreck goner sucker dummy liar monster visitor guest customer user stranger error number answer step
""") - {"model"}
DEGREES = _words("degree phd ph.d. doctorate mba master masters bachelor bachelors diploma bsc msc ba ma ged")

# Things

PETS = _words("""
    pet dog puppy pup cat kitten kitty rabbit bunny hamster gerbil guinea_pig rat ferret chinchilla hedgehog bird
    parrot parakeet budgie cockatiel canary fish goldfish betta turtle tortoise snake lizard gecko iguana
    bearded_dragon frog axolotl tarantula animals pig cow sheep duck donkey llama alpaca horse pony goat chickens hens
    labrador lab retriever poodle beagle bulldog terrier spaniel shepherd collie husky pug dachshund corgi chihuahua
    greyhound rottweiler doberman dalmatian pitbull pit_bull schnauzer shiba shiba_inu labradoodle goldendoodle
    cockapoo whippet mutt tabby siamese maine_coon ragdoll
""")
DWELLINGS = _words("""
    house apartment flat condo studio cabin cottage farm ranch boat van trailer dorm suburb suburbs countryside country
    city town village mountains woods island coast beach basement
""")
BELONGINGS = _words("""
    car truck van suv sedan minivan jeep motorcycle motorbike scooter bike bicycle e-bike boat kayak canoe camper rv
    house home apartment flat condo cabin cottage farm garden pool business company shop restaurant laptop computer pc
    mac macbook macbook_pro macbook_air imac ipad iphone android pixel thinkpad chromebook kindle tablet console
    playstation ps4 ps5 xbox nintendo_switch camera drone telescope piano guitar violin cello drum_kit treadmill
    air_fryer instant_pot espresso_machine sewing_machine 3d_printer wheelchair collection mansion yacht convertible
    pickup trailer tractor skateboard surfboard tent grill smartwatch turntable aquarium mustang corvette harley ranch
    land orchard greenhouse piercing library piano keyboard sword gun rifle scholarship hammock sofa couch desk
    standing_desk fireplace sauna hot_tub balcony backyard yard garage workshop shed oven blender dishwasher freezer
    juicer slow_cooker rice_cooker television tv projector headphones printer e-reader watch fitbit peloton elliptical
    rowing_machine trampoline snowboard skis sailboat motorhome caravan moped atv snowmobile banjo ukulele saxophone
    trumpet flute houseplants plants beehives mortgage pension portfolio blog podcast youtube_channel license licence
""")
MAKES = _words("""
    toyota honda ford chevy chevrolet tesla bmw audi mercedes volkswagen vw volvo subaru mazda nissan hyundai kia lexus
    porsche fiat renault peugeot skoda prius iphone ipad macbook pixel galaxy thinkpad kindle canon nikon
""")
DIETS = _words("""
    vegetarian vegan pescatarian pescetarian flexitarian veggie plant-based plant_based keto ketogenic paleo carnivore
    halal kosher gluten-free gluten_free dairy-free dairy_free lactose-free sugar-free low-carb low_carb low-fat
    low-sodium low-fodmap omnivore
""")
MEAT = _words("meat beef pork chicken steak bacon")
CONDITIONS = _words("""
    asthma diabetes prediabetes epilepsy arthritis migraines hypertension blood_pressure cholesterol anemia anaemia
    cancer leukemia eczema psoriasis acne rosacea adhd autism dyslexia dyspraxia ocd ptsd anxiety depression insomnia
    apnea apnoea ibs crohn colitis gerd reflux gout pcos endometriosis fibromyalgia lupus sclerosis osteoporosis
    scoliosis sciatica tinnitus vertigo glaucoma cataracts dementia alzheimer parkinson copd hiv hepatitis
    hypothyroidism hyperthyroidism disease disorder syndrome disability deficiency impairment heart_condition
    skin_condition thyroid_condition heart_murmur hearing_loss pacemaker hay_fever hayfever back_pain chronic_pain
    knee_pain joint_pain bad_back bad_knee bad_hip panic_attacks sensitive_skin dry_skin oily_skin celiac coeliac
    herniated_disc stutter addiction eyesight limp braces stammer phobia back_problems heart_problems kidney_stones
""")
AFFLICTED = _words("""
    diabetic prediabetic pre-diabetic asthmatic epileptic anemic anaemic autistic dyslexic bipolar celiac coeliac deaf
    blind colorblind colourblind color-blind colour-blind color_blind colour_blind hard_of_hearing disabled pregnant
    overweight obese underweight nearsighted short-sighted immunocompromised neurodivergent impaired breastfeeding
    wheelchair_user
""")
AILMENTS = _words("cold flu headache fever cough sore_throat hangover stomachache toothache covid runny_nose migraine")
MOODS = _words("""
    tired sleepy exhausted hungry thirsty bored busy sick ill sad happy angry upset stressed nervous excited cold hot
    late drunk hungover confused stuck lost frustrated annoyed worried
""")
MEDICINES = _words("""
    medication medicine meds pill tablets supplement vitamin insulin metformin statin warfarin aspirin levothyroxine
    lisinopril sertraline prozac zoloft lexapro adderall ritalin antidepressant antihistamine blood_thinner inhaler
    beta_blocker birth_control melatonin ozempic
""")
MEDICINE_ENDINGS = ("statin", "pril", "sartan", "olol", "azole", "oxetine", "azepam", "dipine", "opram", "formin")
RISK = _words("""
    conservative cautious aggressive moderate balanced risk-averse risk_averse risk-tolerant low-risk high-risk
    low_risk high_risk medium-risk
""")
CURRENCIES = _words("$ € £ ¥ dollars dollar euros euro pounds bucks quid usd eur gbp yuan rmb yen rupees k grand")
ROUGHLY = _words("about around roughly approximately under below up_to at_most less_than max only just over")
PASTIMES = _words("""
    travel camp sail kayak gamble pray exercise sketch bowl dive skateboard volunteer smoke vape meditate knit sew
    crochet paint surf ski snowboard skate swim jog cycle hike climb bake garden fish hunt dance sing compete commute
    collect coach homeschool journal
""")
INSTRUMENTS = _words("""
    piano guitar violin cello drums bass flute saxophone sax trumpet clarinet ukulele harp banjo viola trombone
    instrument keyboard harmonica accordion oboe organ
""")
GAMES = _words("""
     tennis football soccer basketball baseball volleyball golf hockey rugby cricket badminton squash padel pickleball
     racquetball frisbee pool darts bingo dnd minecraft fortnite xbox playstation music softball lacrosse chess poker
     bridge games sports yoga pilates crossfit karate judo taekwondo jiu-jitsu boxing ballet martial_arts marathons
     triathlons weights
 """)
LIFE_AIMS = _words("""
    become retire emigrate graduate marry adopt lose_weight gain_weight lose_some_weight build_muscle get_fit
    get_fitter get_in_shape get_married get_pregnant get_promoted get_a_job get_a_promotion get_into get_better_at
    quit_smoking quit_drinking quit_my_job improve_my_english improve_my_health improve_my_fitness stop_smoking
    stop_drinking pay_off save_money save_up save_for save_more run_a_marathon run_a_half start_a_business
    start_a_family start_a_company start_my_own open_my_own own_a own_my buy_a_house buy_a_home buy_a_flat
    buy_an_apartment move_to move_abroad travel_the_world write_a_novel write_a_book eat_healthier eat_less eat_more
    cut_down cut_back sleep_better change_careers switch_careers find_a_job find_a_new_job have_kids have_children
    go_back_to_school be_famous be_rich be_debt-free be_fluent live_abroad finish_my_degree go_to_college
    go_to_university
""")
SOMEDAY = _words("""
    someday some_day one_day eventually next_year this_year by_the_end_of_the_year in_the_future long_term long-term
    when_i_grow_up years months
""")
# With a bare object these tell of a habit: "I read thrillers", but not "I read the manual".
ROUTINES = _words("""
    eat drink watch read write craft wear ride grow brew restore breed foster sell make cook bake paint draw race raise
    repair design compose knit sew hunt rescue play practice attend lift perform carve photograph babysit tutor
""")
PLEASING = _words("happy relaxed calm smile")
UPSETTING = _words("sad depressed angry anxious nervous uncomfortable nauseous gag cringe")
TEDIOUS = _words("boring tedious annoying disgusting gross stressful unbearable")
DELIGHTFUL = _words("relaxing fascinating soothing enjoyable fun delicious")
# In the progressive these still describe a life; "I'm eating fish" does not.
ONGOING = _words("""
    recover manage lead go live work study learn save train prepare try plan hope aim look take follow suffer struggle
    major pursue do teach dream avoid write get move relocate stay visit rent deal attend
""")
# "I always forget" and "I often wonder" tell of no habit.
NO_HABITS = _words("""
    be have want need think wonder forget get say ask know feel seem mean like love hate can will would should could
    must might may appreciate thank hope wish find lose tell end mess struggle keep try receive hear understand
""")
# In the simple present a verb of action tells of a habit ("I fix old radios"). These verbs tell of none: they are of
# the mind, of talk, or of working a computer.
NOT_ACTIONS = NO_HABITS | _words("""
    accept acknowledge add admit advise agree allow apologize apologise approve assume attach beg believe bet call
    cancel care challenge change check choose claim click come command confess confirm consider copy dare decide
    declare decline delete demand deny deserve disagree do doubt download enter expect fail fear figure follow forgive
    give go guarantee guess imagine include insist install intend invite lack leave let load log look mind miss move
    note notice object offer open order owe pass paste pick plan prefer press presume pretend promise propose put quit
    realize realise recall reckon recognize recommend refuse regret reject remain remember repeat request require
    respect return run save second select send set show sign start stay stop submit suggest support suppose suspect
    swear take tap trust turn type update upload urge use value vote wait warn welcome win withdraw live work speak
    gotta needa hafta dunno enjoy dislike adore plead stand rest seek search forbid grant salute surrender reply answer
    respond
""")
FORCES = _words("army navy military marines air_force coast_guard national_guard")
PRAISE = _words("good great excellent decent skilled talented")
SCORN = _words("bad terrible awful lousy")
EXAMS = _words("exam test certification ielts toefl gre gmat lsat mcat sat bar cfa cpa")
FAVORED = _words("favorite preferred go-to")
ATTRIBUTES = _words("""
    anniversary blood_type blood_group size height weight sign zodiac timezone time_zone pronouns native_language
    first_language mother_tongue nationality religion nickname surname last_name middle_name maiden_name parking_space
    parking_spot locker due_date
""")
FIGURES = _words("salary income rent mortgage commute handicap gpa wedding")
FEATURES = _words("hair eyes eye_color hair_color skin beard")
LOOKS = _words("""
    black brown blond blonde red ginger grey gray white blue green hazel purple pink auburn dark light fair long short
    curly straight wavy thick thin dry oily sensitive
""")
SCHOOLS = _words("university college school academy institute harvard yale stanford princeton mit ucla nyu caltech")
TECHNICAL = _words("""
    array function file code script query bug server database app api class variable method repo branch commit config
    endpoint framework library tool stack dataset column row string request error log loop cluster container package
    module component output input command terminal compiler button browser spreadsheet cell token
""") - {"class", "library", "code"}

# Words that look like a value and are none

TALK = _words("""
    number idea suggestion answer response reply option version approach plan point example explanation question help
    assistance advice tip recommendation way sound look one thing stuff list draft result solution output tone wording
    title name choice part bit rest latter former first second third last above change edit joke attitude enthusiasm
    thinking style chat conversation feedback information info detail update layout design format color colors font
    image picture photo logo code example recipe step
""")
# "The beach" is any beach, but "the ending" is one that was just shown.
SCENERY = _words("""
    beach sea ocean outdoors countryside country city mountain rain snow sun sunshine cold heat dark gym theater
    theatre opera ballet cinema park zoo library woods forest desert lake water smell taste scent texture feeling color
    colour dentist summer winter spring fall autumn piano guitar violin news internet
""")
NOT_PASTIMES = _words("know ask think say hear thank tell have request order check confirm add point bother")
NOT_PLACES = (
    PERIODS
    | FIELDS
    | _words("""
        fear denial hope peace poverty pain harmony sin luxury silence chaos hell heaven reality past present future
        town city country countryside suburb village downtown house home apartment flat condo dorm room bed basement
        kitchen area world moment middle place neighborhood neighbourhood school college work office step page chapter
        section plan phase stage level production staging cloud team department support desk front back linux windows
        mac macos ubuntu debian arch android ios iphone python java javascript typescript rust go kotlin react vue
        angular postgres postgresql mysql mongodb aws azure gcp docker kubernetes github gitlab vim neovim emacs vscode
        vs_code chrome firefox safari gmail outlook slack notion obsidian excel spotify netflix figma jira trello
        discord zoom teams wordpress shopify substack bluesky mastodon google microsoft apple amazon meta verizon
        t-mobile vodafone jeans pajamas sweatpants leggings
    """)
)
STREETS = _words("street road avenue lane drive boulevard apartment flat unit room building block floor")
NOT_NAMES = (
    TRAITS
    | MARITAL
    | DIETS
    | MOODS
    | PERIODS - MONTHS
    | AFFLICTED
    | _words("""
        type aries taurus gemini cancer virgo libra scorpio sagittarius capricorn aquarius pisces ok okay fine good
        great sorry sure back done ready new home not on in out later crazy stupid lazy old wrong right important
        secret private unknown irrelevant long weird hard spelled spelt pronounced missing maybe please anytime asap
        first old-fashioned paranoid curious interested glad free available well alright
    """)
)
NON_ANSWERS = _words("""
    no nope nah not none nothing nowhere nobody never n/a na idk dunno unsure skip pass later why what who how huh hmm
    yes yeah yep sure ok okay thanks thank lol haha hi hello hey sorry secret private guess whatever anything anywhere
    everywhere somewhere maybe depends stop cancel help please wait nevermind mind rather prefer don't do can tell good
    fine great cool nice bye next continue lots many everything
""")
YES = _words("yes yeah yep yup yea correct exactly indeed absolutely definitely that_is_right i_am i_do i_have")
NO = _words("no nope nah not never")
