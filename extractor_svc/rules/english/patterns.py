"""What English clauses state. `matching` describes the notation; the first pattern that matches wins.

A clause's words start at its main verb, with subject, auxiliaries, negation and adverbs taken off: "I haven't really
been living in Lyon" is matched as "living in Lyon". Negating a clause retracts its values, or turns a like into a
dislike. A pattern that starts with "not" takes the negation as part of its meaning.

Labels beside the vocabulary's predicates: `passing` is a state that will not last, `person` is the name of someone
just mentioned, and `favorite` takes its predicate from `kind`. A pattern with no label stops the search.
"""

from extractor_svc.rules.english.matching import compile_all

# True while the clause is in the present tense.
STATES = compile_all("""
    have NOUN in mind

    # Who they are
    be @named|known as? {name: NAME}
    would? prefer|like to be called {name: NAME}
    go by {name: SURE_NAME} $
    be a|an? {age: AGE} year|years old {occupation: JOB}
    be a|an? {age: AGE} year|years old
    be a|an {age: AGE} {occupation: JOB}
    be aged? {age: AGE} yo|y/o? $
    be in {age: my|his|her early|mid|late? twenties|thirties|forties|fifties|sixties|seventies|20s|30s|40s|50s|60s}
    be {note: NUMBER feet|foot|ft|cm|meters|metres NUMBER? inches? tall}
    weigh {note: @roughly? NUMBER kg|kilos|pounds|lbs|stone}
    be {marital_status: married|engaged} to {person: SURE_NAME}
    be {marital_status: married|engaged} to #people
    be married|engaged to|in
    be {marital_status: @marital} with {family: #relatives+}
    be a? {marital_status: @marital} $
    be {marital_status: married|divorced|single|engaged|widowed} for|since
    be {marital_status: in a long-term|long-distance|serious? relationship}
    be a {marital_status: single|married|divorced} {family: @parents of NOUN}
    be {family: #parents of|to NOUN}
    be {occupation: a? stay at home @parents}

    # Where they live
    not live there|here {-city} @ended
    {note: moving|relocating to PLACE}
    live|reside with ... in {city: PLACE}
    live|reside in|near {city: PLACE}
    live|reside in the city|town|state of {city: PLACE}
    live|reside just? outside of? {city: PLACE}
    live|reside ... in {city: PLACE}
    {note: live with #people|#pets}
    {note: live in|on #dwellings}
    {note: live in the north|south|east|west|midwest|northwest|northeast|southwest|southeast}
    {note: live alone|abroad}
    {note: live near|by NOUN}
    be based out of {city: PLACE}
    be based|located|settled in {city: PLACE}
    call {city: PROPER} home
    be from {hometown: PLACE}
    be|come from #dwellings in|near|outside|called {hometown: PLACE}
    come|hail from {hometown: PLACE}
    be a native|resident of {city: PLACE}

    # Health and food
    be allergic|intolerant to all|most? {allergy: THING+}
    react badly to {allergy: THING+}
    be {health: sensitive to MASS*}
    be {allergy: SOME} intolerant
    be {allergy: lactose-intolerant|gluten-intolerant}
    have a|an? @intensifiers? allergy|intolerance to {allergy: THING+}
    have {allergy: seasonal allergies}
    have a|an? @intensifiers? {allergy: SOME} allergy|intolerance
    have a|an? @intensifiers? {allergy: SOME} and {allergy: SOME} allergy
    be a|an? strict|lifelong|committed? {diet: @diets and @diets} $
    be a|an? strict|lifelong|committed? {diet: @diets} $
    be a|an? strict|lifelong|committed? {diet: @diets} for|since|in|@briefly
    be|follow|eat|keep|do|stick|adhere on|to? a|an|the? strict? {diet: @diets and @diets} diet
    be|follow|eat|keep|do|stick|adhere on|to? a|an|the? strict? {diet: SOME} diet
    be|follow|eat|keep|do on? {diet: @diets} food? $
    do|practice {diet: intermittent fasting}
    eat {-diet} @meat ... again|now
    be {health: NUMBER weeks|months pregnant}
    be {health: #afflicted}
    have|get|suffer|struggle|live|deal from|with? {health: #conditions+}
    have {health: trouble|difficulty sleeping|hearing|walking|seeing}
    {health: recovering from NOUN}
    suffer from {health: NOUN+}
    have|feel {passing: #ailments}
    take|be|use|need on? {health: MEDICINE+}
    use|wear|need|be in? {health: a? wheelchair|glasses|contacts|cane|crutches}
    use|wear {health: a? hearing aid}
    not can {constraint: eat|drink|have|digest|tolerate THING*}
    not {constraint: eat|drink THING*}
    not {constraint: drink|smoke|drive} $
    not can {constraint: drive|swim} $
    not can {constraint: climb|take|do|use|manage stairs}
    not can {constraint: lift|walk|stand|sit more|for|heavy|long|far REST?}
    not can? {constraint: work|travel|meet|do on|early|late? weekends|nights|evenings|mornings|@weekdays*}
    {constraint: can work|meet|travel on|in? the? mornings|evenings|weekends|weekdays}
    {constraint: must|need|have to? be home by NOUN}
    be {constraint: only? available|free|unavailable on? weekends|weekdays|evenings|mornings}
    not be {constraint: allowed|able to eat|drink|have THING*}
    {constraint: avoid THING*}
    have|need|try to {constraint: avoid THING*}
    must {constraint: avoid THING*}

    # Work and study
    not work there|here {-employer} @ended
    not be with {-employer: PROPER}
    not be at {-employer: PROPER} @ended
    work as {occupation: NOUN} at|for|with {employer: ORGANIZATION}
    work as {occupation: NOUN} in {employer: #workplaces}
    work as {occupation: NOUN}
    work|be employed? at|for|by|in {employer: #workplaces} as {occupation: NOUN}
    work at|for {employer: ORGANIZATION} ... as {occupation: NOUN}
    work ... at|for {employer: PROPER}
    work at|for {employer: ORGANIZATION}
    be employed at|by {employer: ORGANIZATION}
    be employed as {occupation: NOUN} at|by {employer: ORGANIZATION}
    be employed as {occupation: NOUN}
    do {occupation: #fields} at|for {employer: PROPER}
    manage|lead|run NOUN at {employer: PROPER}
    work in {occupation: #fields} at|for {employer: ORGANIZATION}
    work in {occupation: #fields}
    work in|on {employer: #workplaces}
    {note: work from home}
    {note: work for myself}
    {note: work remotely|nights|weekends|part-time|full-time|freelance}
    {note: work long hours}
    {note: work the? night|late|early shift}
    {note: work in a|an NOUN} $
    {note: work in PLACE}
    {note: work with children|kids|animals|seniors|computers}
    have|hold|work {note: NUMBER jobs}
    have a job in {occupation: #fields}
    have {occupation: a|an SOME job} $
    be {occupation: #students} at {education: ORGANIZATION}
    be a professional {occupation: NOUN} at|for {employer: PROPER}
    be a professional {occupation: NOUN}
    be {education: a recent? college|university|law|nursing graduate|grad}
    be {education: a|an @students in college|university|high school?}
    be {occupation: JOB} at|for|with {employer: PROPER}
    be {occupation: a|an POST} at|for {employer: PROPER}
    be {occupation: JOB} at|for|in {employer: #workplaces}
    be {education: JOB} by training
    be {occupation: JOB} in {city: PROPER} $
    be {occupation: JOB}
    be {occupation: the? head|vp|chief|director of NOUN} at {employer: ORGANIZATION}
    be {occupation: a|an NOUN} by trade|profession
    have a job as {occupation: NOUN}
    have a job at|with {employer: ORGANIZATION}
    not {note: have a job} {-employer} $
    {note: work on cars|motorcycles|engines} $
    {occupation: teach NOUN} at {employer: ORGANIZATION}
    {occupation: teach NOUN}
    teach at {employer: ORGANIZATION}
    {occupation: THING} for a living
    own|have|run my own {owns: NOUN}
    run|own {owns: #workplaces|#belongings}
    study for {goal: NOUN}
    study|major in? {education: MASS at ORGANIZATION}
    study|major in? {education: MASS}
    study at {education: ORGANIZATION}
    be|go in|to school|college|university to {goal: be|become NOUN}
    be|go in|to school|college|university for {education: MASS}
    be in the? {education: NUMBER|first|second|third|fourth|fifth|sixth grade}
    have|hold|do|pursue {education: #degrees in NOUN}
    have|hold|do|pursue {education: #degrees}
    go to {education: SCHOOL}
    be in {education: college|university}
    be in {education: high|grad|law|med|medical|middle school}
    attend {education: SCHOOL}

    # Money
    have|be on? a|an? monthly|weekly|total? budget of {budget: MONEY}
    have|be on? a|an {budget: MONEY} budget
    be on a {budget: tight|small|limited|strict} budget
    can spend|afford {budget: MONEY}
    not want to spend more than {budget: MONEY}
    have {budget: MONEY} to spend|invest
    not can {risk_tolerance: afford to lose money}
    not {risk_tolerance: like|want to? take risk}
    be comfortable|fine|ok|okay with {risk_tolerance: high|some|moderate|low? risk}
    be a {risk_tolerance: risk taker}
    be a {risk_tolerance: risk-taker}
    not can spend|afford|go more? than|over|above {budget: MONEY}
    be a|an? very|fairly|pretty? {risk_tolerance: @risk} investor
    be {risk_tolerance: risk-averse|risk-tolerant}
    be {risk_tolerance: risk averse|tolerant}
    be {risk_tolerance: @risk} with|about|in|when ... money|investments|investing|savings
    have a? {risk_tolerance: SOME} risk tolerance|appetite
    have a? {risk_tolerance: SOME} tolerance|appetite for risk
    prefer|like|want {risk_tolerance: @risk|safe} investments|funds|investing
    invest {risk_tolerance: conservatively|aggressively|cautiously}
    earn|make {note: MONEY a|per year|month}

    # Tastes
    not can stand|bear|stomach {dislikes: TASTE+}
    not care for|about {dislikes: TASTE+}
    not mind
    not can get enough of {likes: THING+}
    not can live without {likes: THING+}
    prefer not to {dislikes: DOING}
    have a|an @intensifiers? aversion|dislike|distaste to|of|for {dislikes: THING+}
    be opposed|averse to {dislikes: THING+}
    find {dislikes: SOME} @adverbs? @tedious
    find {likes: SOME} @adverbs? @delightful
    hate to say|ask|admit|bother|break|be|tell|interrupt
    like|love|enjoy|adore|prefer {likes: NOUN} such as {likes: THING+}
    # What is liked is the thing, whatever is done with it: "I like playing chess" repeats "I like chess".
    like|love|enjoy|prefer to? listen|go to {likes: TASTE+}
    like|love|enjoy|prefer to? binge? eat|drink|play|watch|read|do only? {likes: TASTE+}
    like|love|enjoy to? go|going {likes: GERUND+}
    like|love|prefer to {likes: ACTIVITY+}
    like|enjoy neither {dislikes: TASTE+}
    like|love all? kinds|types|sorts of {likes: THING+}
    like|love anything|everything about|with? {likes: MASS+}
    like|love all things? {likes: THING+}
    prefer {likes: NOUN} to|over
    like|love|enjoy|adore|prefer|dig both|just? {likes: TASTE+}
    hate|dislike to? eat|drink|play|watch {dislikes: TASTE+}
    hate|dislike to {dislikes: ACTIVITY+}
    hate|dislike|detest|loathe|despise {dislikes: TASTE+}
    be a|an? @intensifiers|much? of? a? @fans of {likes: TASTE+}
    be a|an @intensifiers? {likes: SOME} @fans
    be a {likes: dog|cat|coffee|tea|beach} person
    be big? into {likes: THING+}
    be fond of {likes: THING+}
    be keen|big|hooked on {likes: THING+}
    be passionate|crazy|mad about {likes: THING+}
    be obsessed|fascinated with|by {likes: THING+}
    be addicted|partial to {likes: THING+}
    be interested in {likes: NOUN+} $
    not have any? interest in {dislikes: TASTE+}
    have no interest in {dislikes: TASTE+}
    have a @intensifiers? passion|weakness|love|fondness|preference for {likes: THING+}
    have a soft spot for {likes: THING+}
    have a big|huge? {likes: sweet tooth}
    listen to {likes: NOUN+}
    spend ... time {habit: GERUND}
    care about {likes: MASS+} $
    believe in {note: MASS} $
    support|root for? {likes: PROPER} $
    be afraid|scared|terrified|frightened of {dislikes: TASTE+}
    have a @intensifiers? fear|phobia of {dislikes: TASTE+}

    # Family, pets and belongings
    have {pet: #pets @named NAME and NAME} $
    have|own {pet: #pets ,? @named NAME}
    have|own {pet: #pets , SURE_NAME} $
    be the|a proud? owner of {pet: #pets}
    have|own|keep {pet: #pets}
    have {family: #relatives} ,? @named {person: NAME}
    have {family: #relatives} , {person: SURE_NAME} $
    have {note: no kids|children|siblings|car}
    not {note: have any? kids|children|siblings}
    have {family: a big|large|small family}
    have {family: #relatives}
    have #people @named {person: NAME}
    be {family: the oldest|eldest|youngest|middle child? of NOUN}
    {note: getting married}
    be {family: expecting #relatives}
    be {note: #parents} $
    have {owns: a|an SOME? collection of NOUN}
    have {owns: #belongings}
    have {owns: a|an NUMBER? @makes NOUN?} $
    have {note: #attributes}
    have {note: @looks ,? @looks? @looks? @features}
    have {note: NUMBER tattoos|piercings}
    have {note: a tattoo of NOUN}
    have {note: a? tattoo|beard|freckles|piercing}
    own {owns: NOUN+}
    drive|ride {owns: a|an|my NOUN}
    use {owns: a|an @makes NOUN?}
    {note: rent #belongings}

    # Skills
    can? speak fluent|some? {skill: #languages+}
    be fluent|proficient|skilled|experienced in|at|with {skill: NOUN+}
    be good|great|excellent at {skill: THING+}
    be {note: bad|terrible|awful|hopeless at THING}
    be {skill: a @praise NOUN} $
    be an expert in|at|on {skill: NOUN+}
    be {skill: a native @languages speaker}
    know how to {skill: ACTIVITY+}
    know|code|program in? {skill: PROPER+} $
    have {skill: NUMBER years of? experience in|with NOUN}
    can? play {skill: #instruments+}
    can play {skill: #games+}
    can {skill: sew|knit|juggle|cook|code|draw|sing|swim|ski|dance|weld THING?}

    # Goals
    save up? to {goal: THING}
    {goal: save up? for THING}
    {goal: train|prepare for #games}
    {goal: train for THING}
    work towards|toward {goal: THING}
    train|study to {goal: be|become NOUN}
    {goal: prepare for #exams}
    learn about|that|from|more|a
    {goal: learn how? to ACTIVITY}
    {goal: learn NOUN*}
    dream of|about {goal: GERUND}
    want|hope|plan|aim|intend|try|aspire|need to {goal: AIM}
    would like|love to {goal: AIM}
    want|hope|plan|aim|aspire to {goal: be JOB}
    want|hope|plan|aim|try|would like|love? to {goal: learn PROPER|@languages|@games|@instruments}
    want|hope|plan|aim|would like|love? to {goal: learn to play|speak THING}
    want|hope|plan|aim|would like|love? to {goal: learn how? to @pastimes|code|cook|drive|draw}
    want|hope|plan|aim|intend|would like|love? to {goal: DOING} ... @someday
    want|hope to {goal: be able to speak @languages} $
    aim|aspire to {goal: DOING}
    hope to {goal: DOING}
    would love to {goal: visit|travel|go|see to? PROPER}
    want|hope|would like|love? to {goal: visit|travel|live to|in? PLACE} $
    want|hope|would like|love? to {goal: open|start|own|run #workplaces}
    want|hope|would like|love? to {goal: be IDENTITY} $
    want|hope|would like|love? to {goal: work in #fields}
    want|hope|would like|love? to {goal: travel} more? $
    would love to {goal: have|own #pets|#belongings}
    want {goal: kids|children}
    want {goal: a big|large? family}
    {goal: work on my|a first? novel|thesis|dissertation}
    work on {education: #degrees}
    work on {goal: AIM}
    {goal: write a|my first? novel|book|memoir}
    plan on {goal: GERUND} ... @someday
    look for {goal: a new? job}

    # Habits and traits
    play|do|practice {habit: #games+}
    {habit: play in a|an NOUN}
    {habit: lift|run #games}
    {habit: work out} $
    {habit: @pastimes} $
    {habit: volunteer} at|in|with|for|as NOUN
    take {habit: SOME lessons|classes}
    {habit: shop at PROPER|MASS} $
    be on {note: a|the SOME team} $
    belong to {note: a|an NOUN}
    {habit: sing|dance|act|perform in a|an|the NOUN}
    {habit: go GERUND} $
    {habit: volunteer|compete|collect|coach|commute|smoke REST}
    {habit: @routines MASS*} $
    {habit: @routines MASS*} @often|@prepositions
    {habit: @routines my own NOUN}
    {habit: go to the? gym|church|mosque|synagogue|temple|therapy} $
    be {note: in a? rock|jazz|punk|metal? band|choir|orchestra}
    be|serve in {occupation: the @forces}
    {habit: cycle|bike|walk|drive to work|school}
    be {note: a|an #hobbyists} $
    be {note: a member of NOUN}
    have {note: many|few|no friends} $
    be {note: #traits} $
    be {note: @traits} for my age
    be {note: #traits} with|from|in|who
    be {name: SURE_NAME} $
    be {name: SURE_NAME} from {hometown: PLACE}
    be {note: IDENTITY} $
    be {note: a beginner at|in|with NOUN}
    be|feel {passing: @moods}
    be|stay at|in {passing: PROPER}
    visit {passing: NOUN}
    be|stay at|in|on {passing: NOUN}
""")

# Something that happened, and whose result holds: the clause is in the past or the perfect.
CHANGES = compile_all("""
    move|relocate back|over|here? from PLACE to {city: PLACE}
    move|relocate to PLACE ... and then to {city: PLACE}
    move|relocate back|over|out|up|down|house|home? to {city: PLACE}
    move|relocate with #people to {city: PLACE}
    move|relocate to|into NOUN in {city: PLACE}
    move out|away? of|from {-city: PLACE} $
    settle down? in {city: PLACE}
    grow up in {hometown: PLACE}
    {note: grow up on|in|with NOUN}
    go to {education: SCHOOL} $
    attend {education: SCHOOL}
    {note: serve in the @forces}
    {note: study abroad}
    be {note: adopted|homeschooled} $
    be born on {birthday: DATE} in {hometown: PLACE}
    be born on|in? {birthday: DATE}
    be born|raised and? raised? in {hometown: PLACE}
    be {note: born in NUMBER}
    be {note: raised on|in|by NOUN}
    turn {age: AGE} $
    turn {age: AGE} last|this|yesterday|today|in|on
    change my name to {name: NAME}
    get {marital_status: married|divorced|engaged}
    break|split up {-marital_status}
    start|get|land|take|accept a|my new? job|position|role as {occupation: NOUN} at|with {employer: ORGANIZATION}
    start|get|land|take|accept a|my new? job|position|role as {occupation: NOUN}
    start|get|land|take|accept a|my new? job|position|role at|with {employer: ORGANIZATION}
    start working|work as {occupation: NOUN} at|for {employer: ORGANIZATION}
    start working|work as {occupation: NOUN}
    start working|work at|for {employer: ORGANIZATION}
    start at {employer: PROPER} as {occupation: NOUN}
    start at {employer: PROPER}
    switch|change jobs to {employer: PROPER}
    join #networks
    join {employer: PROPER} as {occupation: NOUN}
    join {employer: PROPER}
    get|be hired at|by {employer: ORGANIZATION}
    get|be promoted to {occupation: NOUN}
    become {note: #parents}
    become {occupation: JOB}
    {occupation: retired} {-employer}
    quit|leave|lose my|his|her job at {-employer: ORGANIZATION}
    quit|leave|lose my|his|her job {-employer}
    get|be fired|sacked from|by {-employer: PROPER}
    get|be laid off from|by {-employer: PROPER}
    get|be fired|sacked {-employer}
    get|be laid off {-employer}
    quit|resign from? {-employer: PROPER}
    leave {-employer: PROPER}
    stop|quit working at|for {-employer: ORGANIZATION}
    stop|quit being a? {-diet: @diets}
    stop|quit|give up? the? {-diet: @diets}
    stop|quit liking|loving {-likes: THING+}
    stop|quit taking {-health: NOUN+}
    stop|quit|give up? playing|doing {-habit: NOUN+}
    {constraint: stop|quit|give up? eating THING*}
    stop|quit|give up? {-habit: GERUND}
    quit {-habit: NOUN}
    give up on {-goal: THING}
    give up {-habit: NOUN}
    go|become|turn a? {diet: @diets}
    switch to a? {diet: @diets}
    start eating {-diet} @meat
    go off {-likes: NOUN}
    outgrow|outgrew|outgrown my {-allergy: SOME} allergy
    develop a|an {allergy: SOME} allergy
    develop an allergy to {allergy: THING+}
    be|get diagnosed with {health: NOUN+}
    recover from {-health: NOUN}
    adopt|rescue|get|buy {pet: #pets @named NAME}
    adopt|rescue|get {pet: #pets}
    get home
    buy|purchase|get {owns: #belongings}
    buy|purchase {owns: a|an new|used? @makes NOUN?}
    sell {-owns: NOUN}
    graduate with {education: #degrees in NOUN}
    {education: drop|dropped out of college|university|school|high school?}
    graduate {education: college|university|high school?}
    graduate from {education: ORGANIZATION}
    study|major in? {education: NOUN at ORGANIZATION}
    major in {education: NOUN}
    study {education: NOUN} in college|university|school
    earn|get|finish|complete {education: #degrees in NOUN}
    earn|get|finish|complete {education: #degrees}
    start {goal: learning THING}
    start playing|doing {habit: #games}
    start {habit: running|swimming|cycling|climbing|knitting|painting|meditating|volunteering} $
    have {family: a baby boy|girl?} $
    lose {note: NUMBER kg|kilos|pounds|lbs}
    {note: travel to NUMBER countries}
    take up {habit: NOUN}
    fall|fell in love with {likes: THING}
    decide to {goal: AIM}
""")

# Clauses about something of the user's, or of another person's. "my" stands for any owner.
POSSESSIONS = compile_all("""
    my first|full|real|preferred? name be spelled|spelt {name: SURE_NAME} $
    my first|full|real|preferred? name be {name: NAME}
    my age be {age: AGE}
    my birthday|birthdate be|fall on|in? {birthday: DATE}
    my date of birth be {birthday: DATE}
    my hometown be {hometown: PLACE}
    my home town be {hometown: PLACE}
    my current|new? home|city|house|apartment|flat be in? {city: PROPER} $
    my home? {note: address be REST}
    my current|new? employer be {employer: ORGANIZATION}
    my current|new? job|occupation|profession|role title? be {occupation: JOB}
    my job|profession|occupation be {occupation: GERUND}
    my major|degree be in? {education: NOUN}
    my diet be {diet: @diets}
    my monthly|weekly|total|max|maximum? budget ... be {budget: MONEY}
    my risk tolerance|appetite|profile be {risk_tolerance: NOUN}
    my only? allergy be to? {allergy: THING+}
    my {-allergy: SOME} allergy be gone
    my {allergy: SOME} allergy
    my least favorite SOME be {dislikes: THING+}
    my all-time|absolute? @favored thing|things|activity|pastime|hobby to? do? be to? {likes: THING+}
    my @favored way to ... be to? {likes: THING+}
    my all-time|absolute? @favored kind|type|sort of {kind: SOME} be {favorite: THING}
    my all-time|absolute? @favored {kind: SOME} are {favorite: THING+}
    my all-time|absolute? @favored {kind: SOME} be by|to? {favorite: THING*}
    my all-time|absolute? @favored {kind: SOME} of|to|in ... be {favorite: THING+}
    my main|biggest? hobby|hobbies|passion|interests be|include {likes: THING+}
    my SOME? goal|dream|ambition|aim|resolution ... be to @someday? {goal: THING}
    my dream job|car|house|vacation be {goal: THING}
    my @pets ,? {-pet: SURE_NAME} ,? just? died|passed
    my {-pet: @pets} just? died|passed
    my {pet: @pets 's name be NAME}
    my {pet: #pets be @named NAME}
    my {pet: @pets ,? SURE_NAME}
    my {pet: @pets} be a|an #pets
    my {pet: @pets} love|like|hate|be|have|keep|eat|need
    my car be {owns: a|an NUMBER? @makes|PROPER NOUN?}
    my phone|laptop|computer|bike|camera be {owns: a|an PROPER NOUN?}
    my {note: #attributes be|fall REST}
    my {note: #figures be on|in? MONEY|DATE @periods?}
    my {note: #belongings be @looks} $
    my {note: @features be @looks @looks?}
""")

# Clauses with some other subject, or none. They are about the user.
OTHERS = compile_all("""
    please? just? call me {name: NAME} $
    you can|may|should call me {name: NAME} $
    please? address me as {name: NAME} $
    everyone|people|friends call me {name: NAME} $
    the? name be {name: SURE_NAME} $
    {name: SURE_NAME} be my name
    {name: SURE_NAME} here $
    {diet: @diets} here $
    {occupation: JOB} here $
    as|being {occupation: JOB} $
    as|being a? {diet: @diets} $
    as|being a {health: @afflicted} $
    {favorite: THING} be my all-time|absolute? @favored {kind: NOUN}
    {likes: THING+} be my favorite|favorites|passion|hobby|jam $
    {allergy: SOME} give me hives|anaphylaxis
    {allergy: SOME} give me a rash
    {likes: THING+} be one of my hobbies|passions|favorites
    one of my hobbies|passions be {likes: THING+}
    one of my favorite SOME be {likes: THING+}
    {likes: MASS} be my life $
    {likes: SOME} make me @pleasing $
    {dislikes: SOME} make me @upsetting $
    {likes: SOME} be my thing $
    {employer: PROPER} be my employer
    budget be|: {budget: MONEY}
    home be {city: PROPER} $
""")

# The same, but only after a greeting: "This is Tom" may as well be about a photograph.
GREETED = compile_all("""
    this|it be {name: SURE_NAME} $
    this|it be {name: SURE_NAME} from|again|speaking
""")

# What chat leaves "I" or "I'm" off: "Allergic to nuts", "Just moved to Ghent".
BARE_OPENINGS = frozenset(
    {
        "allergic to",
        "based in",
        "living in",
        "moved to",
        "originally from",
        "born and raised",
        "not a fan of",
        "big fan of",
        "huge fan of",
    }
)

# The assistant's question, and the words that make a statement of a short answer to it.
QUESTIONS = [
    (pattern, stem)
    for stem, sources in {
        "My name is": """
            what be your first|full? name
            ... tell me your name
            what should|can|shall|may|do i call you
            what would you like me? to be? call
            may|can|could i have|ask|get|know your name
            who be i speaking|talking|chatting
        """,
        "I am from": """
            where be you originally? from
            where do you come from
            where do you grow up
            what be your hometown
        """,
        "I live in": """
            where do you currently? live
            where be you currently? based|living|located
            what|which city|town|country ... you ... live|based|located
            what|which city|town be you in
            where be home
            ... where you live
        """,
        "My age is": """
            how old be you
            what be your age
            ... how old you be
        """,
        "My birthday is": "when|what be your birthday",
        "I work at": """
            where do you currently? work
            who do you work for
            what|which company ... you work|with
            who be your employer
        """,
        "I work as": """
            what do you do $
            what do you do for a? work|living
            what be your job|occupation|profession|role
        """,
        "I am allergic to": """
            what ... you allergic to
            do you have any food? allergy
            any food? allergy
            be you allergic to anything|any
            what allergy do you have
        """,
        "I am": """
            do you have any dietary restriction|requirement|preference|need
            any dietary restriction|requirement|preference|need
            do you follow a|any ... diet
            what be your marital status
        """,
        "My budget is": """
            what be your ... budget
            do you have a budget
            how much ... you ... spend
        """,
        "My risk tolerance is": "what be your risk tolerance|appetite",
        "I have": """
            do you have any? pet|kid|children|sibling
            do you have any health|medical condition|issue
            what kind? of? pet do you have
        """,
        "I like": """
            what be your hobby
            do you have any hobby
            what do you like|enjoy ... fun|time
            what do you do for fun
            what kind|type|sort of SOME do you like|enjoy|love $
        """,
        "I speak": "what|which language do you speak",
        "I drive": "what kind? of? car? do you drive",
        "My favorite {kind} is": "what|who|which be your favorite {kind: NOUN}",
    }.items()
    for pattern in compile_all(sources)
]
