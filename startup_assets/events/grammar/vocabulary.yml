# The fixed word lists of the headline grammar, in lower case. No company is named here.

# Verbs, by what they need before they report a round.
# Any sum will do.
raising: raises raised raise re-raises fundraises crowdfunds crowdfunded borrows
# A bare sum will do, unless the rest of the headline says that it is something else.
getting: >
  secures secured secure lands landed land gets got get receives received receive recieves recives closes closed close
  nabs nabbed nab grabs grabbed grab snags snagged snag bags bagged bag scores scored score banks banked nets netted
  collects collected obtains obtained attracts attracted garners garnered gathers inks pockets adds added takes took
  captures draws corrals nails snares hooks finds gains picks picked pulls pulled brings rakes reels hauls racks
  scoops scooped rounds rings ropes snaps locks drums lines mops mopped catches accepts accept completes completed take gain
  locates absorbs books bolts harvests reaps snatches clinches fetches amasses lures swipes channels taps musters tallies wraps culls draw draws net clinched hauled raked reeled drew gathered gained
  seals
# Only with a word for a round.
announcing: >
  announces announced announce complete concludes finalizes finalises finishes wraps confirms discloses reveals unveils
  inks signs seals wins won brings ups extends expands increases boosts tops oversubscribes enters arranges gain obtain attract
  awarded granted seeded closing completion completing
# The subject is the investor.
leading: leads led lead co-leads co-led colead co-lead spearheads anchors
investing: >
  invests invested invest co-invests reinvests puts put pumps pump injects inject pours pour plows ploughs sinks bets dumps plugs
  commits provides provide provided lends loans fund funds backs back backed seeds joins join participates makes make gives
  extends doubles
# Verbs that never bring a round to their subject, whatever follows.
not_getting: >
  seeks seek eyes plans targets wants needs mulls considers weighs explores proposes offers launches opens files prices
  sells buys acquires pays repays redeems retires converts refinances amends renews rates affirms advises represents
  assists denies cancels withdraws postpones delays drops loses cuts reduces terminates supports discusses talks
  presents hosts introduces says expects nears approves awards donates pledges spends returns manages creates forms
  starts begins commences urges helps reports posts lists ranks names requests applies
  saves earns owes costs writes sets settles hands shells forks coughs sues recovers generates passes earmarks restructures authorizes originates reserves
  allocates budgets asks charges bids demands dedicates contributes distributes grants
# Headline verbs that the dictionary lacks or that are as often nouns.
other_verbs: >
  is has was goes does wants says renames rebrands relaunches debuts exits emerges gets hits sees takes makes brings builds buys sells
  wins finds sees keeps grows lets puts sets comes leaves rises gives teams thinks aims hires names taps launches unveils
  rides will can could may just now
plural_nouns: >
  apps brands works sports news books foods homes pictures designs markets controls lights engines guides deals
  tools ads cars kids jobs records rewards tickets films farms cards
particles: up in down on out home away into together off
adverbs: >
  just quietly has have had officially successfully finally again also now recently already reportedly today quickly
  then further completely been actually
# Before a verb: it has not happened, or it is told as background.
hedges: >
  to will would could may might should must can can't cannot won't not never didn't doesn't hasn't is are be almost
  nearly that which who after having before despite once previously since if without why how
unsettled: >
  seeks seeking seek talks raising raise after following since before plans planning planned eye eyes eyeing target
  targets targeting nears near nearing wants looking hopes aims may could might will would not no fails failed without
  which that who despite post ahead potential possible proposed
# A sum or a round named beside one of these is in the past, or is no cause for joy.
setbacks: >
  lays layoffs cuts shuts folds bankruptcy sues sued lawsuit loses loss losses resigns quits ousted fraud months years
  year ends ended finishes settles settlement plunges falls drops struggles pivots
questions: why how if whether should can could will would did does is are what when

# Words for a round.
round_nouns: >
  funding fundings financing financings round fundraise fundraising fund-raising raise seed pre-seed investment
  investments capital equity backing funds cash money vc infusion injection tranche placement finance crowdfunding commitment millions million
  up-round a-round b-round c-round d-round mega-round megaround pre-series_a
debt_nouns: debt loan loans facility facilities credit note notes debenture debentures mezzanine
# These are a round only with a sum, a stage or a verb of raising.
vague_nouns: commitment millions million cash money funds capital finance credit note notes facility facilities seed placement raise equity debt
# What may stand between a verb and the word for a round.
round_adjectives: >
  a an the its their another additional new fresh more further extra over nearly almost about around approximately
  roughly than some up least first second third fourth fifth sixth final initial latest major significant substantial
  strategic growth venture angel private institutional oversubscribed over-subscribed follow-on bridge convertible
  preferred stock senior secured unsecured subordinated revolving term working expansion minority majority development
  early-stage late-stage early late stage start-up startup huge massive whopping hefty big cool healthy modest record
  large small undisclosed multimillion multi-million multimillion-dollar multi-million-dollar half excess friends family even total tens dollar
  dollars seven-figure six-figure eight-figure 1st 2nd 3rd 4th 5th outside external successful line extension plus
  first-round second-round third-round seed-stage pre pre-series series combined million-dollar blockbuster mega maiden
  long-term corporate committed insider internal boost amount sum worth b c d e f g h i ii & and of in + / -
# A sum or a round called by one of these is something else.
other_money: >
  fund contract contracts order orders payment payments milestone milestones settlement verdict judgment revenue revenues
  sales sale profit earnings guidance dividend buyback repurchase valuation acquisition purchase merger buyout bid
  project projects program programme programs prize donation donations gift refund rebate incentives credits tax bond
  bonds securitization refinancing portfolio solutions solution options option platform services service strategy
  advisor adviser advisory management manager banking banker bank firm group company grade rating ratings conference
  forum summit report results update tour clo mortgage lease leasing license licensing arr secondary tender spac
  awareness market markets partner officer team unit arm business trust plan plans shortfall target goal talks
  price prices offer outlook forecast estimate estimates fee fees royalty repurchases task royalties backlog bookings savings damages reimbursement
# A bare sum with one of these close behind it is income.
income_words: settlement sale warrant warrants exercise milestone contract order rights lawsuit
grant_words: >
  grant grants award awards sbir sttr nih nsf darpa arpa-e doe barda nasa nyserda cprit cirm stimulus federal government
  army navy pentagon dod subsidy subsidies non-dilutive nci niaid usda
offering_words: >
  ipo public registered pipe at-the-market underwritten bought-deal bought brokered non-brokered flow-through rights
  placing shelf nasdaq nyse tsx spac post-ipo offering offerings warrant warrants common
charity_words: >
  charity charities charitable relief victims donations donation fundraiser nonprofit non-profit nonprofits gala telethon
  marathon scholarships scholarship hospice orphans benefit benefiting awareness donors walk auction tournament
  survivors veterans foundation hospital cause causes homeless hunger disaster earthquake hurricane
investor_tails: >
  ventures venture capital partners fund funds vc equity investments investors angels advisors

# Names.
# Last words that a headline may drop from a name, or add to it.
tails: >
  technologies technology systems solutions networks network pharmaceuticals pharmaceutical therapeutics media software
  medical group labs lab health energy mobile communications biosciences bioscience holdings holding international
  services wireless sciences science games diagnostics pharma security power company analytics semiconductor interactive
  entertainment biomedical innovations solar devices digital research commerce studios healthcare laboratories
  biosystems industries biopharma data surgical biotech products robotics imaging materials global biologics usa
  dynamics genomics biotechnologies biotechnology financial worldwide instruments genetics online automation computing
  foods biopharmaceuticals oncology biotherapeutics photonics therapies tech enterprises payments microsystems motors
  bio ai io hq app aerospace space com co
# The name of a company comes after these.
descriptors: >
  startup start-up startups upstart scaleup scale-up company co firm business provider maker developer platform service
  site website app application network marketplace tool specialist leader pioneer innovator vendor supplier manufacturer
  producer operator retailer e-tailer publisher lender insurer builder creator designer distributor aggregator engine
  community portal brand chain studio agency outfit player giant unicorn spinout spin-out spinoff spin-off rival
  competitor challenger alternative clone parent owner subsidiary alum alumnus grad graduate winner finalist fintech
  biotech medtech edtech insurtech proptech healthtech cleantech agtech foodtech neobank chipmaker drugmaker biz play
  system software solution exchange shop store blog tracker manager marketer incubator accelerator bank broker carrier
  venture group lab game technology tech saas api assistant browser editor database expert newcomer darling stealthy booster shortener disrupter disruptor stealth-mode
  secretive buzzy stealth exclusive update breaking report confirmed video ex
# Endings of words such as "Boston-based".
descriptor_endings: based backed funded founded led focused owned born incubated headquartered
# "Norvik rival" and "Norvik staff" are not Norvik.
relations: >
  rival rivals competitor challenger alternative clone killer spinout spin-out spinoff spin-off parent owner subsidiary
  unit partner customer supplier alum alumnus grad graduate foundation charity incubator accelerator fund
founders: >
  founder founders co-founder co-founders cofounder ceo exec execs vets alums employees entrepreneurs engineers researchers
# A name is never one of these.
not_names: >
  it he she they we you i this that these those who which what and or but the a an its his her their our staff employees
  team founder founders co-founder cofounder co-founders ceo cto exec execs executive executives investor investors
  students volunteers customers users alumni researchers engineers veterans vets others companies firms one two three
  europe asia africa america us u.s uk eu china india
# Words that say nothing of what a company does.
filler_words: >
  startup startups company platform help helps helping build builds building make making bring bringing you your all
  its valuation million billion backed based tool tools app using use uses powered way world next get into out that
  now one how better every take what says exclusive software businesses business companies teams for people native
nationalities: >
  american:US british:GB uk:GB french:FR german:DE spanish:ES italian:IT dutch:NL belgian:BE swiss:CH austrian:AT
  swedish:SE danish:DK norwegian:NO finnish:FI estonian:EE polish:PL czech:CZ irish:IE portuguese:PT greek:GR
  ukrainian:UA russian:RU turkish:TR israeli:IL indian:IN pakistani:PK chinese:CN japanese:JP korean:KR indonesian:ID
  singaporean:SG vietnamese:VN australian:AU canadian:CA mexican:MX brazilian:BR colombian:CO chilean:CL argentine:AR
  nigerian:NG kenyan:KE ghanaian:GH egyptian:EG moroccan:MA saudi:SA emirati:AE française:FR deutsches:DE española:ES
prepositions: >
  to for from with at as by in into on of after amid led co-led via through towards toward against before ahead over
  despite following while during under behind about without across
