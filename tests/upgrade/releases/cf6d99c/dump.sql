SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA shop;
CREATE SCHEMA tiermem;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE shop.catalogs (
    catalog integer NOT NULL,
    tenant text NOT NULL,
    products integer DEFAULT 0 NOT NULL,
    stamp uuid DEFAULT gen_random_uuid() NOT NULL,
    knowledge bytea DEFAULT '\x'::bytea NOT NULL
);
ALTER TABLE shop.catalogs ALTER COLUMN catalog ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME shop.catalogs_catalog_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE shop.categories (
    catalog integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    products integer NOT NULL,
    embedder text,
    vector bytea
);
CREATE TABLE shop.migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE shop.products (
    catalog integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL,
    category text NOT NULL,
    description text NOT NULL,
    price double precision,
    words tsvector NOT NULL
);
CREATE TABLE shop.requests (
    catalog integer NOT NULL,
    call text NOT NULL,
    request_id text NOT NULL,
    reply bytea NOT NULL,
    made_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.api_keys (
    id text NOT NULL,
    tenant text NOT NULL,
    role text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    secret_hash bytea NOT NULL,
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['app'::text, 'reviewer'::text, 'admin'::text, 'bootstrap'::text])))
);
ALTER TABLE tiermem.api_keys ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME tiermem.api_keys_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE tiermem.audit (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    tenant text NOT NULL,
    user_hash bytea,
    actor text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    details jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE tiermem.audit ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME tiermem.audit_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE tiermem.changes (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    id text DEFAULT gen_random_uuid() NOT NULL,
    entity_type text NOT NULL,
    entity_id text NOT NULL,
    field_name text NOT NULL,
    old_value jsonb,
    new_value jsonb,
    replaced_id text NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    cause_seq bigint,
    write_seq bigint NOT NULL,
    circumstances jsonb NOT NULL,
    original_actor text DEFAULT ''::text NOT NULL,
    provisional boolean DEFAULT false NOT NULL
);
CREATE TABLE tiermem.events (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    id text NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    event_type text NOT NULL,
    description text NOT NULL,
    participant_ids text[] NOT NULL,
    importance double precision NOT NULL,
    scope text NOT NULL,
    metadata jsonb NOT NULL,
    scene_hash text NOT NULL,
    extracted boolean NOT NULL,
    session_id text
);
CREATE TABLE tiermem.facts (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    id text NOT NULL,
    subject text NOT NULL,
    subject_name text NOT NULL,
    relation text NOT NULL,
    predicate text NOT NULL,
    scope text NOT NULL,
    value text NOT NULL,
    value_key text NOT NULL,
    text text NOT NULL,
    single boolean NOT NULL,
    status text NOT NULL,
    admitted boolean NOT NULL,
    decide_by timestamp with time zone,
    faded boolean NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    ended_by bigint,
    replaced_by bigint,
    confidence double precision NOT NULL,
    pinned boolean NOT NULL,
    verified boolean NOT NULL,
    type text NOT NULL,
    topic text NOT NULL,
    source_type text NOT NULL,
    source_id text NOT NULL,
    metadata jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_used_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.installation (
    salt uuid NOT NULL
);
CREATE TABLE tiermem.jobs (
    owner_id bigint NOT NULL,
    kind text NOT NULL,
    due_at timestamp with time zone,
    again_at timestamp with time zone,
    cursor bigint DEFAULT 0 NOT NULL,
    lease_token text,
    held_until timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    last_error text DEFAULT ''::text NOT NULL,
    parked_at timestamp with time zone
);
CREATE TABLE tiermem.messages (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    session_id text NOT NULL,
    message_id text NOT NULL,
    role text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    content text DEFAULT ''::text NOT NULL,
    content_hash bytea DEFAULT '\x'::bytea NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    scope text DEFAULT ''::text NOT NULL,
    time_zone text DEFAULT ''::text NOT NULL,
    said_at timestamp with time zone NOT NULL,
    stored_at timestamp with time zone NOT NULL,
    reply_to bigint,
    used_seqs bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    outdated boolean DEFAULT false NOT NULL,
    forgotten_at timestamp with time zone,
    CONSTRAINT messages_role_check CHECK ((role = ANY (ARRAY['user'::text, 'assistant'::text]))),
    CONSTRAINT tombstone_is_blank CHECK (((forgotten_at IS NULL) OR ((name = ''::text) AND (content = ''::text) AND (content_hash = '\x'::bytea) AND (metadata = '{}'::jsonb))))
);
CREATE TABLE tiermem.migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE tiermem.owners (
    owner_id bigint NOT NULL,
    tenant text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    guest boolean DEFAULT false NOT NULL,
    consent boolean,
    long_term boolean NOT NULL,
    activation text NOT NULL,
    erased boolean DEFAULT false NOT NULL
);
CREATE TABLE tiermem.profiles (
    owner_id bigint NOT NULL,
    identity text NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    id text DEFAULT gen_random_uuid() NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    bio text DEFAULT ''::text NOT NULL,
    avatar_hash text DEFAULT ''::text NOT NULL,
    preferences jsonb DEFAULT '{}'::jsonb NOT NULL,
    aliases text[] DEFAULT '{}'::text[] NOT NULL,
    stated boolean DEFAULT false NOT NULL,
    text text DEFAULT ''::text NOT NULL,
    text_seq bigint,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.refusals (
    tenant text NOT NULL,
    user_hash bytea NOT NULL
);
CREATE TABLE tiermem.relationships (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    id text NOT NULL,
    from_identity text NOT NULL,
    to_identity text NOT NULL,
    scope text NOT NULL,
    relation_type text NOT NULL,
    strength double precision NOT NULL,
    note text NOT NULL,
    stated boolean NOT NULL,
    text text NOT NULL,
    text_seq bigint,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT relationships_check CHECK ((to_identity <> from_identity)),
    CONSTRAINT relationships_strength_check CHECK (((strength >= (0)::double precision) AND (strength <= (1)::double precision)))
);
CREATE TABLE tiermem.requests (
    owner_id bigint NOT NULL,
    tenant text NOT NULL,
    method text NOT NULL,
    request_id text NOT NULL,
    reply bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.sessions (
    owner_id bigint NOT NULL,
    session_id text NOT NULL,
    seq bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    extracted_seq bigint DEFAULT 0 NOT NULL,
    waiting_turns integer DEFAULT 0 NOT NULL,
    extract_at timestamp with time zone
);
CREATE TABLE tiermem.snapshots (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    fact_seqs bigint[] NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.sources (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    id text DEFAULT gen_random_uuid() NOT NULL,
    entity_seq bigint NOT NULL,
    message_seq bigint NOT NULL,
    excerpt text NOT NULL
);
CREATE TABLE tiermem.spent_ids (
    owner_id bigint NOT NULL,
    id text NOT NULL
);
CREATE TABLE tiermem.statements (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL,
    subject text NOT NULL,
    predicate text NOT NULL,
    scope text NOT NULL,
    kind text NOT NULL,
    value text NOT NULL,
    value_key text NOT NULL,
    said_at timestamp with time zone NOT NULL,
    arrival bigint NOT NULL,
    stored_at timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    successor_key text NOT NULL,
    confidence double precision NOT NULL,
    candidate boolean NOT NULL,
    decision text NOT NULL,
    hearsay boolean NOT NULL,
    bygone boolean NOT NULL,
    pinned boolean NOT NULL,
    verified boolean NOT NULL,
    type text NOT NULL,
    topic text NOT NULL,
    source_type text NOT NULL,
    source_id text NOT NULL,
    metadata jsonb NOT NULL,
    message_seq bigint,
    excerpt text NOT NULL,
    fact_seq bigint,
    CONSTRAINT statements_confidence_check CHECK (((confidence >= (0)::double precision) AND (confidence <= (1)::double precision))),
    CONSTRAINT statements_decision_check CHECK ((decision = ANY (ARRAY[''::text, 'confirmed'::text, 'approved'::text, 'rejected'::text, 'withdrawn'::text, 'expired'::text]))),
    CONSTRAINT statements_kind_check CHECK ((kind = ANY (ARRAY['assert'::text, 'retract'::text, 'replace'::text, 'end'::text])))
);
CREATE TABLE tiermem.tenants (
    id text NOT NULL,
    policy jsonb DEFAULT '{}'::jsonb NOT NULL,
    salt bytea DEFAULT uuid_send(gen_random_uuid()) NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE tiermem.tombstones (
    owner_id bigint NOT NULL,
    seq bigint NOT NULL,
    version bigint NOT NULL,
    kind text NOT NULL
);
CREATE TABLE tiermem.users (
    tenant text NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    owner_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL
);
COPY shop.catalogs (catalog, tenant, products, stamp, knowledge) FROM stdin;
1	acme	2	5fc0bc9b-6855-435b-8136-b88059fed68d	\\x1a100a066b6574746c650a06626f696c6572
\.
COPY shop.categories (catalog, name, products, embedder, vector) FROM stdin;
1	Home/Kitchen	1	local eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b mean 128	\\x81d6c73cca7c80bcdf87313d4b00a03dd0ad053d26a1b2bd20f0ecbc1af02abd094d15bd765e8abc3eba62bd1d75ecbdfdc082bd6a6dd1bd0d3672bd7b9004bd54a2dcbcab8e0dbcde462e3d5506bd3b98ebff3a6db704bd268648bdea712abc5c33513dd6aa3f3d593580bc34f1483d733903bd60b454bd586585bba15d84bc00b1c53d4626c33cd8c2bf3ce0c512bd219d62bdeec0edba12e736bcb62c0ebd331d813c68201fbd9a25aa3c11e8263d3c99ce3cd5c4093d99b71a3dc04d133bf4a8103d6e99ddbd7363ae3c3a31d83bdd3b8abcdab157bc740c9d3d8fbeb43dcfa1463d92129fbd1a76c23ca573383dfbf6333d52d6a23ded797dbd97451ebc22f7283d6736b93ccd028ebb5e8b8a3da934eebd5721d23c8cbdd53ce3e23fbb44ec3dbca1bddb3bb51eba3de208ddbb23e73b3af07d83bd77df39bdc09a0b3d7ef9bb3c9556a83d0988f4bbd3d0023d7ae997bd9b9a513de6609f3b0f65c6bc127c59bc32e393bc8468e5bcfadb03bd15db863c0fc622bd0e1906bdb546a1bd8279a63c9c9b9fbde742e63c81298d3ed6765abd76f5b43b71d3063d3db321bd7914553ca654f63c066929bd72df5d3d458dfcbcd4568dbd005a1ebd839f773d5ca68fbdd81f49bdf7e87a3db57959bd17e54e3d332f50bdf85ecd3cf7d7f03ce8e062bda40dc03cd064133ba5c620bd7a06483dc16d86bd4d63acbc362119bb5182ccba186be4ba77edb23a156c303db6a6853dc8a99a3dcbf6203d0bf8a53bb623113dd6d5d83dd872223e45175e3c00ac0abe3283423d84f1923df226ffbc2fca8d3d965c99bdf3f8a5bd0e5de0bc65c251bd89dba3bc38086cbc67e0363d3b64983dc16986bc09e832bdced29abc7b5b10bd9e4245bc20bd453d3dca2f3dd46f59bdb56c633d15d854bdc17d8ebdc45904bd7637a1bd117f49bc033b2fbd828f35bdeb659a3c2792803d5ec3c9bc55649d3c2cfe89bc66f2bcbd0dbb5bbbeb52af3cf6f6063d78b2b2bc2f964e3d115a9d3c8b26853dbc93c43cb536efbc5414083d263c673d94216c3dd9748ebc9071f3bcdca2d83cc2a5bfbd3bcf323d27a1cf3b9b5d373d79bc06bd6261b33b1be5113d454d16bd45d1abbb79bd0dbd08dcd6bdfc1c9e3df036bfbc140f6dbc96c94a3dd58afbbc5a5b48bde61b413d16ee863c6b7c793d66a6c6bc377bd83c04a4eebc2b9c87bc9c69883d88fd933dd5b1a43d4320603dac3ca3bd3a2832bd3c05143d4754a23c8c5d52bcaaf953bda83b633d9e45e8bd14b59bbc78ccbd3b468d36bdf1cb99bdf14009bb25bba4bc2048ca3c9c1606bdc30e42bd7daa013df264903cc21e9b38e074a8bd5978dc3d4c4e2c3d5c937bbdb2f7af3c0dbb983d6ce85bbbb5bd133d5e9406bda3dceabc267e26bd28e7153b0c3985bdec476f3dda7a70bd538aaa3cf4f66cbd8b24b83bade3113e38827f3dc7ad2c3c7ad70abd364c9a3c6299b4bda702eb3c7c78883cceeb193c15fa10bd0b945dbdfe077a3dc6f544bd166cdebb183a2dbd1d1fd5bde8d5b4bc2878953c143b783de3ee86bc262a3c3d6380563c92931cbb0207493d4c4cec3d9f2f44bd7078b13d10ba7a3d44c4c13d417fb93a5033f73c4e7a533b41adbd3de4c8f43c0147f23c62ae213d43c6b83c62b288bd76da803cd757cd3c909a6e3d7325ac3d5eef8bbdc11ff83cef16553cfd7da0bddf6dacbd11a826bd635d2ebd8823f73c0af4013c80de693d6e1e0ebd2f7a5ebde5e4f7bbf4631a3b94a7bfbb96ce12bd41a7b03c406822bddb93cd3daf858fbb8787c9bc313ac2bdd50d163d6604d03a3adbb33c3c01573d83d3683cdc13cbbd996057ba2ce3debcd1e3053d1a163abda0c50abb88dd623dac67933c64fe5ebdc1af493c10cc30bdc43be8bc42b45e3d00179fbc906a8cbdd683ae3d7d4206bc42f4c8bcc9f9cd3cb5aca0bde9b22fbd6f5f503c5ee7743da0b0e0bcd54f133d008096ba862b30bd8b86f53cced91d3df9fbbb3c4a423f3d47e249bd1e0b6fbd449971bd35dfb2bdd0cdd5bcf985e8bca63208bd542684bc60205dbd7ffb683c871581bd98888a3d8fae7d3dee2854bd247a90b81fc5763d28f21e3cbb8cdbbc76e9373b5f0d12bc864d4f3d6ceb5dbc04be9b3d6c77f2bc65c8103d9ae0b63d5e0a15bbce1cccbc
1	食品/茶	1	local eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b mean 128	\\x92777c3ccfae29bd9ba739bb2c9cbd3de536b6bc0c4d613d550fe93da0b3d8bc598c2a3da004c3bc01a078bdf7812bbd414fadbc039da43a8b40e8bcdf3b07bcbf9f253de4c8c2b8baad97bca944babbbee0703c20631fbdb3dc8fb82c3d0dbce34a9d3dafd76cbd1b4ba83c16ec71bcd015b23a2ed58bbd05fe613db805853c289a09be05983f3dcfaf4cbc76e015bd934781bce87182bc0bf29c3d0a1c2c3cea3d753d1e04f9bb218918ba0697963d9dac58bd961ede3dd23a88bd24e0243b0a496e3afe52dd3dc3f6d7bcb0301a3d9c5a8abc2eb9163da9828a3dfba71fbd7d1d9fbd57a0c7bcdd0479bc2e49ad3d24afb1bd5516d1bce1a784bd1d94ed3df3bbfdbd1038cabc07c9dabd6b2f513dffb880bc1ceb033b22dccfbc1cc170bc222302bd578b16bdb467593c884457bdf12949bd2896b03dc3c412bd33ffc83d5ed6103b117a1c3eea9dc93b13547a3dfc5d15bd720d393d8c2a8dbbd7e50a3d6682823c19fba5bd3b027d3c8273123db79cf03c7e21183d1c05d63dc76859bc3ecea03c92f06fbdeda3253c7834973e060a9aba37bbda3c67d53dbcacc88bbd4194963addeea0bc274b553b3ece183bf4518c3d65dd3bbc6a39c5bb794b4cbc8bdf82bd57e496bcba4ec9bd18bd253c1e6d47bd61f275bdbf8b7b3cea5252bdd39a33bd66c6823d2b25063d02a14abda67166bd56fa7dbd25cce73dbdcd5bbc95a498bda533ac3b19ecec3cc5a3513d5c9b023d0bda903d819bbf3b59afb5bdd8a4bf3b1cffcdbcb40287bc9c7716bcc339dbbd1f1caf3d735d60bd7f4e58bc7f1468bd436d2fbb6192f6bc33f762bde795193ae13b683c9a40583d3966153d89beb0bdf460903dec414f3d3a7c81bb59aa503b8f54843b58174f3d0bb0803b860949bdb111a53aaa1978bc62fe52bd56f1d3bd3af97fbdd7b631bd15f50f3bd67cab3cc3363f3db52a4f3ce0eeb83ce21530bd931f0e3ddb7ca9bd1ac52cbd893d40bd05c6533c5326bf3ca036653d846f973d0840003d627fe63ca7ba85bb72fcb6bbe7d21d3dc8d0553d499fac3ce9a1b03c25f364bde332debce08f5dbddc71e13df496003d36da95bc6afbdbbcdd9bd03c2da6bebd7d50233cc2acbe3aba2525bd5864073a62c66b3d0119b0bc6d6f653d6894a93c86ca803d0db2bdbcbb42883c2ed1a4bc68ef58bc0703c13a808c2cba491469bd9688aa3c546fe63c562731bd7e1013bc1c1583bd558a533d15ea3a3c9a4b6dbc8896f4bcc8f894bd633f563de2f3a1bd479b2bbdc320fe3cac784c3cca83ecbc741d5e3ca105febbef0fc93d35b7d53de686613d5acc563df437d23c3640cc3c56df54bd7f3a9b3d0260253d62db623c5106b43b31516e3d58ab1abdbbe8843df815f7bb8245383d0b3c38bd975aea3dfd07d63b423596bd8325203c2f81a3bce6fac53c210037bc5b3998bd32bd89bc40bae63c5a818e3cc7548b3de17000bd6b7512bb72f71f3d9a78ca3d5ee17abd0495afbc3ea6403d2fea4abc701a193d8bf902be83083dbd9f3c6fbdd464bcbbc58736bcb220d03cb3c0483dfe4c9cbd6bef723d9832acbdc38814bcd592a6bd2e0a4cbd2eabcd3b5fd978bc9b91263cc34ac23c68a7bcb7f84b57bc4ef5a13cc2ec34bdc800543cdf370e3dd897e5bb7f2b9fba876231bdad85caba9421ac3bd313e43c9c0c5d3d5f40333d6b2ecc3adc62483d1d719cbd4bd519bc2683c13cf05ac63bd2b473bda00d82bcbed856bd5d60f23c72ed233c296880bd4c28533d37fbda3c47cee7bcde9f72bd24b1d93dd9677d3ac9d80fbe29631fbc460a2cbd3f06c4bd1546753c536402bd402e6cbdcb4017bd13cff43cf2389cbc8a566c3c296f2d3db108483dccb4143d7980ba3c1866123de2fe4bbc0416f3bc2905fabc341a593d39ee24bd44c9163df20e3e3d0a932e3c005b26bd5bb160bc77b57cbcfcf20cbcc53a1fbdc7e21f3d2eb88bbd1568de3deec35a3daf5907be6307913d6ff264bc998eed3b22741abd3a8f503c3e1d1d3d13c0a43c694fe7bc91cfedbc697308bd48a47bbc4f6d13bd80b3083d6b5e34bddcb3083da74271bdbb27583dc587e13cdb2c393dec6f153da3e8e23b978d85bd43e81dbdb58a5e3ba80e1b3d3fe087bd4a393bbde33d5f3cf8e5a13d5e7b963b2da00a3d
\.
COPY shop.migrations (number, applied_at) FROM stdin;
1	2026-12-30 05:23:06.27638+00
\.
COPY shop.products (catalog, id, title, category, description, price, words) FROM stdin;
1	p1	Steel kettle	Home/Kitchen	1 litre	19.5	'1 #5312a9d8d6f13eca':1B '1 $kettl':1A '1 $kitchen':4B '1 1':8 '1 =home':6C '1 =kitchen':4B '1 home':6C '1 kettl':2A '1 kitchen':4B '1 litr':9 '1 steel':1A
1	p2	龙井绿茶	食品/茶		\N	'1 #3e4970827f61e6ab':1B '1 $绿茶':1A '1 $茶':1A,6B '1 =茶':6B '1 =食品':8C '1 井':2A '1 井绿':2A '1 品':9C '1 绿茶':3A '1 茶':4A,6B '1 食品':8C '1 龙井':1A
\.
COPY shop.requests (catalog, call, request_id, reply, made_at) FROM stdin;
1	PutProductsResponse	/catalog/products	\\x08022002	2026-12-30 05:23:08.266072+00
1	PutShopKnowledgeResponse	24e04e6e-43ec-4010-867b-5e2f9fd7e1bb	\\x	2026-12-30 05:23:09.16759+00
\.
COPY tiermem.api_keys (id, tenant, role, name, secret_hash, "position", created_at, revoked_at) FROM stdin;
bootstrap	default	bootstrap		\\x2d198b67c0a5153d8f326a1629b4e3e952e1f74b4a759c23dd8eb9b4438bca73	1	2026-12-30 05:23:03.792815+00	\N
203dbe78634b72aa	acme	admin	acme	\\x552e4d4a97d981c3173cb8f12c6723e9a8b24b1d0b0eae0be2ed96232e39f2f4	2	2026-12-30 05:23:07.428317+00	\N
eeea3d34876b69bb	bank	admin	bank	\\x13d26f3ace266dab7ca6393bf447ae57f1b86dbf551617c5a8c7f5cd1edb47ee	4	2026-12-30 05:23:07.439892+00	\N
eeffccc74adce6c3	bank	reviewer	reviewer	\\xba13cf9fc995bc1c55fe870e46e68eb3efcf8ac434ca7bc0994d924195e26c59	5	2026-12-30 05:23:07.445488+00	\N
f217628bbbff4778	acme	app	revoked	\\x3966720b6f84a12411ec42b14d89fb83940230bd3503bd826b47c6ebf844d3f4	3	2026-12-30 05:23:07.434567+00	2026-12-30 05:23:07.45094+00
\.
COPY tiermem.audit (owner_id, seq, id, tenant, user_hash, actor, action, target, details, created_at) FROM stdin;
0	1	24c6dcf9-cecf-4da2-bd8b-7cd00a43e356	acme	\N	key:bootstrap	tenant.created	acme	{"time_zone": "Asia/Shanghai", "vocabulary": {"predicates": [{"many": true, "name": "seat", "type": "FACT_TYPE_PREFERENCE", "description": "A seat"}]}, "templates_en": {"memories": "Acme knows:\\n{memories}"}, "templates_zh": {"session": "刚才：\\n{turns}"}}	2026-12-30 05:23:07.412764+00
0	2	88ec32c8-22bf-4b98-81c1-d131325261af	bank	\N	key:bootstrap	tenant.created	bank	{"activation": "ACTIVATION_REVIEWED", "candidate_days": 7.0, "episode_retention_days": 90.0}	2026-12-30 05:23:07.422939+00
0	3	171cfa2d-aa01-433f-b600-fe99a1550f6b	acme	\N	key:bootstrap	key.created	203dbe78634b72aa	{"role": "admin"}	2026-12-30 05:23:07.428317+00
0	4	d6f325e7-33bd-4e21-a2a9-0ee976c13b9d	acme	\N	key:bootstrap	key.created	f217628bbbff4778	{"role": "app"}	2026-12-30 05:23:07.434567+00
0	5	86302504-c47d-4f61-a6dd-5474c6802580	bank	\N	key:bootstrap	key.created	eeea3d34876b69bb	{"role": "admin"}	2026-12-30 05:23:07.439892+00
0	6	aa64c3f7-eb0c-492f-a130-8522be5dc5bb	bank	\N	key:bootstrap	key.created	eeffccc74adce6c3	{"role": "reviewer"}	2026-12-30 05:23:07.445488+00
0	7	f563a009-cfcb-4419-ba55-8b364c44d3d7	acme	\N	key:203dbe78634b72aa	key.revoked	f217628bbbff4778	{"role": "app"}	2026-12-30 05:23:07.45094+00
0	8	71306133-d824-4880-b3ef-7b3b799a05c6	acme	\N	token:bad38f1c755a key:203dbe78634b72aa	key.signed_in	203dbe78634b72aa	{}	2026-12-30 05:23:07.464062+00
7221694883951494659	9	84c87157-c0e6-4c5a-bb78-b3563cc52315	acme	\\xad34b9a4096a2eedc39fae00b739a8196f882964fea6f67d967ee8e097cf2c95	key:203dbe78634b72aa	consent.refused		{}	2026-12-30 05:23:10.055086+00
4273988533602753927	10	915845fd-4992-4cc5-9897-0bd313236dc9	acme	\\x1994c93feeca8b8a9730792379f81bf3235773e644da7d79a196bcc8f641f972	key:203dbe78634b72aa	consent.refused		{}	2026-12-30 05:23:10.142158+00
4273988533602753927	11	cc9ec445-d7b7-43ef-ab11-80e33d74e2cb	acme	\\x1994c93feeca8b8a9730792379f81bf3235773e644da7d79a196bcc8f641f972	key:203dbe78634b72aa	user.erased		{"memories": 2}	2026-12-30 05:23:10.14759+00
600802589406037356	12	916d8963-021a-4098-b0d3-c73eeb7ff947	bank	\\x3971d938a9d6625e6a3ebfc74e1a0e9be44b0a35d5f87f7dd072988375ad1bf3	key:eeea3d34876b69bb	candidate.confirmed	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	{}	2026-12-30 05:23:10.356018+00
600802589406037356	13	bfa02459-a56f-4e94-bd13-b986c4be2a06	bank	\\x3971d938a9d6625e6a3ebfc74e1a0e9be44b0a35d5f87f7dd072988375ad1bf3	key:eeea3d34876b69bb	candidate.confirmed	fb6fd413-7050-46e0-ad8f-f6090857acf6	{}	2026-12-30 05:23:10.388311+00
600802589406037356	14	6d882f6b-50d6-4ed0-b2c6-53b44cba4239	bank	\\x3971d938a9d6625e6a3ebfc74e1a0e9be44b0a35d5f87f7dd072988375ad1bf3	key:eeea3d34876b69bb	candidate.rejected	52f61f04-514b-40f3-9b9c-87ec26153926	{}	2026-12-30 05:23:10.416761+00
600802589406037356	15	ef32f4dc-8e5d-4e32-aa50-3c5bf8510dc1	bank	\\x3971d938a9d6625e6a3ebfc74e1a0e9be44b0a35d5f87f7dd072988375ad1bf3	key:eeffccc74adce6c3	candidate.approved	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	{}	2026-12-30 05:23:10.443813+00
3947982498573214742	16	b5e06a60-d852-48b1-badc-c8bd753c5ffa	acme	\\x0388dbef97bd959107b524b12b6fbe78dcccf59330a1f5a12ca10ec54e086bf1	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.096294+00
2476779168110266009	17	eff54aa0-d21b-458c-a8f4-43ecd3cc8eac	acme	\\x4fbfa0d8528bd90686be06307875ffac8b412f3a9a4e33225d1a71bfbe4a594d	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.208147+00
8961136917000910190	18	936e7600-bf52-4d97-8030-866d247e469d	acme	\\x2a11d4931b43ecafd95a8c32afb3ca5952f0805111a2c5ce04f2a6e4b1cbfe65	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.28615+00
1711080417997268105	19	8e52e614-8626-44c3-ab37-17ff0778a990	acme	\\xf82169440a1e92e1a6b4e0e28042e78a106015db09b05ce2c8d27693fb900580	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.450137+00
9144156382925215753	20	d9a730a4-247c-4f7c-9ffd-260926aee0bc	acme	\\x35d59e529535e7d4ee4e71d5398c2ff64765e22841fd9098a00266ef2a1263cd	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.605798+00
7221694883951494659	21	f1158d4e-8795-4d0b-8cfc-82b0545c7bef	acme	\\xad34b9a4096a2eedc39fae00b739a8196f882964fea6f67d967ee8e097cf2c95	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.718231+00
2771656098290570051	22	3b3898be-3e0c-4468-84ff-3d2ac85959c2	acme	\\x6beb4fc7b01a08c0ef467bf6d0f998be791d57103fe8f0e17c128eb16438235f	key:203dbe78634b72aa	user.exported		{}	2026-12-30 05:23:11.808755+00
600802589406037356	23	cd5cf751-38d5-4e58-8644-9ce5a36718db	bank	\\x3971d938a9d6625e6a3ebfc74e1a0e9be44b0a35d5f87f7dd072988375ad1bf3	key:eeea3d34876b69bb	user.exported		{}	2026-12-30 05:23:11.93017+00
\.
COPY tiermem.changes (owner_id, seq, id, entity_type, entity_id, field_name, old_value, new_value, replaced_id, changed_at, actor, cause_seq, write_seq, circumstances, original_actor, provisional) FROM stdin;
3947982498573214742	5	9846c9bc-b27b-4193-9b49-6209d0deec2f	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:07.582585+00	extractor	3	2	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	8	47c5e90b-b17d-4ff3-83e7-9f99f8d696ea	fact	68e5c1bc-a655-4f7b-bb45-cf30e2ed6aef	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "walnuts", "pinned": false, "status": "active", "subject": "me", "metadata": {"channel": "app"}, "valid_to": null, "verified": false, "predicate": "allergy", "source_id": "", "confidence": 0.9, "valid_from": "2024-03-01T09:00:00Z", "source_type": "dialogue"}		2026-12-30 05:23:07.582585+00	extractor	3	2	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	15	ca969647-b683-4572-8709-e589c76469c3	fact	4045f896-5b08-4416-9e3d-ec9f79b87310	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "Lisbon", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "city", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:07.660544Z", "source_type": "dialogue"}		2026-12-30 05:23:07.687238+00	extractor	12	11	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	22	b89ee363-611a-4b78-9a4c-0e66d33011fd	fact	4045f896-5b08-4416-9e3d-ec9f79b87310	status	"active"	"superseded"		2026-12-30 05:23:07.773909+00	extractor	18	17	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	23	ace922ab-9c05-4fc3-9288-3c92f2c09a63	fact	4045f896-5b08-4416-9e3d-ec9f79b87310	valid_to	\N	"2026-12-30T05:23:07.742093Z"		2026-12-30 05:23:07.773909+00	extractor	18	17	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	24	b0b978ac-6d6c-4c0d-8593-689d048d7a69	fact	e4351350-02f5-4e05-8347-793ebc4bca78	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "Porto", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "city", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:07.742093Z", "source_type": "dialogue"}		2026-12-30 05:23:07.773909+00	extractor	18	17	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	25	7c1efe31-a880-48f0-8e8c-b23ebc476d5e	fact	e4351350-02f5-4e05-8347-793ebc4bca78	value	"Lisbon"	"Porto"	4045f896-5b08-4416-9e3d-ec9f79b87310	2026-12-30 05:23:07.773909+00	extractor	18	17	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	33	beb29956-9d31-4898-be9e-0d44ad8a1528	fact	f5558654-9ea1-47f8-a2cc-75885a145bc2	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "a canoe", "pinned": false, "status": "expired", "subject": "me", "metadata": {}, "valid_to": "2021-01-01T00:00:00Z", "verified": false, "predicate": "owns", "source_id": "", "confidence": 1.0, "valid_from": "2020-01-01T00:00:00Z", "source_type": ""}		2026-12-30 05:23:07.931618+00	key:203dbe78634b72aa	30	29	{}		f
3947982498573214742	37	ff1933c8-594f-411d-9c3a-26b74162b465	fact	e4ebc7da-d3c8-4023-ade2-7b563d725d3a	create	\N	{"type": "goal", "scope": "", "topic": "", "value": "learn the oboe", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "goal", "source_id": "", "confidence": 0.1, "valid_from": "2026-12-30T05:23:07.946525Z", "source_type": ""}		2026-12-30 05:23:07.946525+00	key:203dbe78634b72aa	34	33	{}		f
2476779168110266009	6	ff383ba5-9bbb-42c4-bfcc-6d7ff3377deb	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:08.125489+00	extractor	4	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
2476779168110266009	9	ce53d8ab-8be8-48f4-8260-6400765c8705	fact	53620eea-7787-4900-94e5-fee303beaeb3	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "厦门", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "city", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:07.959663Z", "source_type": "dialogue"}		2026-12-30 05:23:08.125489+00	extractor	4	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
2476779168110266009	16	8d0aadff-f7e9-4c82-af95-ff96a12ced72	fact	7219cf2a-2a13-45b2-8895-2731d407b421	create	\N	{"type": "preference", "scope": "shopping", "topic": "", "value": "绿茶", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "likes", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:08.170243Z", "source_type": "dialogue"}		2026-12-30 05:23:08.19353+00	extractor	12	11	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
3947982498573214742	43	8447d0c9-a7d4-4899-9a67-c80f4207ab37	fact	4da16c48-a6f0-4eb1-92a4-cec4a4e293c0	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "aisle", "pinned": true, "status": "active", "subject": "me", "metadata": {"row": 7.0}, "valid_to": null, "verified": false, "predicate": "seat", "source_id": "", "confidence": 1.0, "valid_from": "2026-12-30T05:23:08.244079Z", "source_type": ""}		2026-12-30 05:23:08.244079+00	key:203dbe78634b72aa	40	39	{}		f
3947982498573214742	45	5651a40e-4e3d-4a96-81c0-40e17d67d676	event	8a539dcc-ef50-4c39-8d6d-84e5f38ce686	create	\N	{"scope": "", "metadata": {}, "event_type": "call", "importance": 0.5, "scene_hash": "", "description": "Booked a flight.", "occurred_at": "2026-12-30T05:23:08.255921Z", "participant_ids": []}		2026-12-30 05:23:08.255921+00	key:203dbe78634b72aa	\N	43	{}		f
3947982498573214742	47	55704012-510f-4096-8584-f3404dc02a5e	fact	e4ebc7da-d3c8-4023-ade2-7b563d725d3a	status	"active"	"faded"		2026-12-30 05:23:08.50842+00	decay	\N	45	{"who": "Tiermem", "what": "let a fact fade", "reason": "It went unused until its confidence fell under the floor.", "trigger_method": "decay"}		f
8961136917000910190	6	64e43b12-4b35-4631-91ec-3aacecf28ec6	profile	Noor	create	\N	{"bio": "", "name": "Noor", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:09.223328+00	extractor	4	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	29	19073eeb-cf32-4335-a736-0fd0c3d080b9	fact	eb462fd5-620d-496f-a9cb-86d6a9cc30b5	status	"active"	"superseded"		2026-12-30 05:23:09.506969+00	extractor	23	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	10	46d85fcb-ff44-491b-9d56-8639f62a0c2d	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:09.223328+00	extractor	8	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	12	e7cba058-bb2f-4288-9199-5f494271adb7	relationship	2b9d9a45-9c43-4a2e-852b-01b2ec9d5c44	create	\N	{"note": "", "scope": "", "strength": 0.5, "to_identity": "Noor", "from_identity": "me", "relation_type": "sister"}		2026-12-30 05:23:09.223328+00	extractor	8	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	19	eaf82c07-fd5a-42e3-88ac-d1472758b1ff	fact	aa328935-1433-4293-8382-e0de84f8ebf8	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "Noor", "pinned": false, "status": "active", "subject": "Noor", "metadata": {}, "valid_to": null, "verified": false, "predicate": "name", "source_id": "", "confidence": 0.9, "valid_from": "2024-05-01T09:00:00Z", "source_type": "dialogue"}		2026-12-30 05:23:09.223328+00	extractor	16	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	24	783a7784-7bc0-4400-9bec-f45fbc1fbc9c	fact	aae8c64c-3924-4d25-a667-d778903f05e4	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "lupins", "pinned": false, "status": "active", "subject": "Noor", "metadata": {}, "valid_to": null, "verified": false, "predicate": "allergy", "source_id": "", "confidence": 0.9, "valid_from": "2024-05-01T09:00:00Z", "source_type": "dialogue"}		2026-12-30 05:23:09.223328+00	extractor	21	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	27	5ae1ef3e-1534-4c0a-bcbc-10c6817049e5	event	70e67624-7035-46a4-af9c-1c6852ccad5d	create	\N	{"scope": "", "metadata": {}, "event_type": "happening", "importance": 0.5, "scene_hash": "", "description": "I went to Kyoto with Noor (2026-12-21 to 2026-12-27)", "occurred_at": "2026-12-21T04:00:00Z", "participant_ids": ["me", "Noor"]}		2026-12-30 05:23:09.223328+00	extractor	25	3	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
8961136917000910190	29	2524426e-0b29-4f7a-8c1b-3df248197f24	profile	sam	create	\N	{"bio": "Plays the cello.", "name": "Sam", "aliases": [], "avatar_hash": "", "preferences": {"tea": "black"}}		2026-12-30 05:23:09.322899+00	key:203dbe78634b72aa	\N	27	{}		f
8961136917000910190	37	f215ef5d-fd19-4824-a0cc-ef7a4f2d10a4	relationship	9a6235b7-9b01-43db-adb7-ec7128794f9b	create	\N	{"note": "", "scope": "", "strength": 0.5, "to_identity": "sam", "from_identity": "me", "relation_type": "colleague"}		2026-12-30 05:23:09.340862+00	key:203dbe78634b72aa	\N	35	{}		f
8961136917000910190	40	0eb697c5-e4ef-4266-84c0-95ca1a542c0b	relationship	9a6235b7-9b01-43db-adb7-ec7128794f9b	relation_type	"colleague"	"friend"		2026-12-30 05:23:09.348358+00	key:203dbe78634b72aa	\N	39	{"reason": "They sail together."}		f
8961136917000910190	41	e20b813b-8877-4310-a7b1-7e280f44b4f9	relationship	9a6235b7-9b01-43db-adb7-ec7128794f9b	strength	0.5	0.9		2026-12-30 05:23:09.348358+00	key:203dbe78634b72aa	\N	39	{"reason": "They sail together."}		f
8961136917000910190	46	bdbec4de-8d90-4b05-894f-ba9f56570dc3	event	8792add7-4447-49fe-b4a3-a27e02a10555	create	\N	{"scope": "", "metadata": {}, "event_type": "meeting", "importance": 0.5, "scene_hash": "", "description": "Planned the regatta.", "occurred_at": "2026-12-30T05:23:09.356765Z", "participant_ids": ["sammy"]}		2026-12-30 05:23:09.356765+00	key:203dbe78634b72aa	\N	44	{}		f
8961136917000910190	47	4db354a3-ab6c-4382-801b-c94584475be0	profile	sam	aliases	[]	["sammy", "Sammy"]		2026-12-30 05:23:09.362162+00	key:203dbe78634b72aa	\N	46	{}		f
8961136917000910190	50	abfdf7b8-9da8-4e3b-a76f-04a758abbe25	event	8792add7-4447-49fe-b4a3-a27e02a10555	participant_ids	["sammy"]	["sam"]		2026-12-30 05:23:09.362162+00	key:203dbe78634b72aa	\N	46	{}		f
8961136917000910190	33	848acb8e-cb3d-4c69-a3b9-afbc95eabd76	profile	sammy	create	\N	{"bio": "", "name": "Sammy", "aliases": [], "avatar_hash": "", "preferences": {}}	sam	2026-12-30 05:23:09.332078+00	key:203dbe78634b72aa	\N	31	{}		f
8961136917000910190	54	caecb1c4-3487-4d29-9f9a-fb963eff1139	profile	sammy	merge	\N	"sam"	sam	2026-12-30 05:23:09.362162+00	key:203dbe78634b72aa	\N	46	{}		f
1711080417997268105	9	a5d78dfe-564a-48ad-894a-6b4e5d5b4d61	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:09.403817+00	extractor	5	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	12	34cb6d9b-321b-4e7c-b783-059c617483f6	fact	eb462fd5-620d-496f-a9cb-86d6a9cc30b5	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "vegetarian", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "diet", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.377696Z", "source_type": "dialogue"}		2026-12-30 05:23:09.403817+00	extractor	5	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	15	003e56f8-4391-4a1c-9811-fcbdc8832ac7	fact	9d694d74-0f26-4790-9ae0-2c1f90df92ab	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "Keep your answers short", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "reply_style", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.377696Z", "source_type": "dialogue"}		2026-12-30 05:23:09.403817+00	extractor	6	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	18	7a77259c-9f30-4f56-894a-c6ee0bcd100a	fact	0c851948-062f-40f5-ae4b-255ff019e24b	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "nurse", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "occupation", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.377696Z", "source_type": "dialogue"}		2026-12-30 05:23:09.403817+00	extractor	7	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	30	4beeb6e4-2487-4858-a839-849bd43d1c72	fact	eb462fd5-620d-496f-a9cb-86d6a9cc30b5	valid_to	\N	"2026-12-30T05:23:09.472849Z"		2026-12-30 05:23:09.506969+00	extractor	23	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	31	f11469e8-acb1-4fce-8469-ef53eb631d6f	fact	6935d531-59b9-40e7-83de-f69005495395	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "gluten-free", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "diet", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.472849Z", "source_type": "dialogue"}		2026-12-30 05:23:09.506969+00	extractor	23	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	32	487f246a-d59c-4e8a-b021-906ed4d1c116	fact	6935d531-59b9-40e7-83de-f69005495395	value	"vegetarian"	"gluten-free"	eb462fd5-620d-496f-a9cb-86d6a9cc30b5	2026-12-30 05:23:09.506969+00	extractor	23	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	36	9ae2e497-7c95-4f55-81bc-131df4340521	fact	9d694d74-0f26-4790-9ae0-2c1f90df92ab	status	"active"	"superseded"		2026-12-30 05:23:09.506969+00	extractor	24	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	37	f7273e16-fbdc-4380-909f-4e3984cb80b8	fact	9d694d74-0f26-4790-9ae0-2c1f90df92ab	valid_to	\N	"2026-12-30T05:23:09.472849Z"		2026-12-30 05:23:09.506969+00	extractor	24	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	38	db745546-05da-49df-a27f-9a1631ef446a	fact	65068202-b5df-4ea8-afec-d39c9e76e578	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "reply in French", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "reply_style", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.472849Z", "source_type": "dialogue"}		2026-12-30 05:23:09.506969+00	extractor	24	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	39	9536698d-9c81-4d2b-ace2-433b4720fd90	fact	65068202-b5df-4ea8-afec-d39c9e76e578	value	"Keep your answers short"	"reply in French"	9d694d74-0f26-4790-9ae0-2c1f90df92ab	2026-12-30 05:23:09.506969+00	extractor	24	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	43	aa2e162b-a566-4aca-b4c9-29af1a459bc5	fact	0c851948-062f-40f5-ae4b-255ff019e24b	status	"active"	"superseded"		2026-12-30 05:23:09.506969+00	extractor	25	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	44	eff3ccaa-caf2-4ac1-87c3-54d6f8e19636	fact	0c851948-062f-40f5-ae4b-255ff019e24b	valid_to	\N	"2026-12-30T05:23:09.472849Z"		2026-12-30 05:23:09.506969+00	extractor	25	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	45	64dad6aa-d602-4e57-938a-1d36f44f33f0	fact	73856f6f-39db-430c-a7b9-79168a5aeb6f	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "tutor", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "occupation", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.472849Z", "source_type": "dialogue"}		2026-12-30 05:23:09.506969+00	extractor	25	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	46	2e591ed4-b463-4dac-9afc-1c240b1bf9b8	fact	73856f6f-39db-430c-a7b9-79168a5aeb6f	value	"nurse"	"tutor"	0c851948-062f-40f5-ae4b-255ff019e24b	2026-12-30 05:23:09.506969+00	extractor	25	22	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
9144156382925215753	22	9813ee3c-b340-4eb3-877b-40504932a183	fact	2e0b36a5-922b-475e-b8c7-1540a3fe7adb	forget	\N	\N		2026-12-30 05:23:09.885693+00	key:203dbe78634b72aa	\N	19	{"who": "the caller", "what": "had it forgotten", "reason": "It, or the message that it rested on, was to be forgotten.", "trigger_method": "api"}		f
9144156382925215753	25	a2fad77a-f4a8-4a91-8915-261aaede7ae1	fact	ee363cae-e873-4a4f-a3a5-57d31907927c	forget	\N	\N		2026-12-30 05:23:09.910908+00	key:203dbe78634b72aa	\N	22	{"who": "the caller", "what": "had it forgotten", "reason": "It, or the message that it rested on, was to be forgotten.", "trigger_method": "api"}		f
9144156382925215753	29	faea08b9-2fb2-432f-ab5d-4b6f5761452e	relationship	c465429e-5169-4387-9a2d-1f0579525ae5	create	\N	\N		2026-12-30 05:23:09.928603+00	key:203dbe78634b72aa	\N	25	{}		f
9144156382925215753	34	24eb7551-fff9-4d10-bef2-b2426fc0ec54	relationship	c465429e-5169-4387-9a2d-1f0579525ae5	forget	\N	\N		2026-12-30 05:23:09.946267+00	key:203dbe78634b72aa	\N	31	{"who": "the caller", "what": "had it forgotten", "reason": "It, or a person that it was about, was deleted.", "trigger_method": "api"}		f
9144156382925215753	27	ca49449e-e5b2-46fe-8652-8484c3155dac	profile	forgotten 26	create	\N	\N		2026-12-30 05:23:09.928603+00	key:203dbe78634b72aa	\N	25	{}		f
9144156382925215753	36	9fb6f1a8-2b7f-4a48-a2f2-faf0e6bfe146	profile	forgotten 26	forget	\N	\N		2026-12-30 05:23:09.946267+00	key:203dbe78634b72aa	\N	31	{"who": "the caller", "what": "had it forgotten", "reason": "It, or a person that it was about, was deleted.", "trigger_method": "api"}		f
9144156382925215753	38	276e5cd6-1aa0-481f-8a55-b4cd775e8d31	event	38552e5f-3765-450f-b9a8-48d304bd1eda	create	\N	\N		2026-12-30 05:23:09.965672+00	key:203dbe78634b72aa	\N	36	{}		f
9144156382925215753	40	edc53ff4-fc3f-4fb7-92c4-731919223a71	event	38552e5f-3765-450f-b9a8-48d304bd1eda	forget	\N	\N		2026-12-30 05:23:09.972818+00	key:203dbe78634b72aa	\N	38	{"who": "the caller", "what": "had it forgotten", "reason": "It, or a person that it was about, was deleted.", "trigger_method": "api"}		f
7221694883951494659	5	d040f0f2-4381-479b-abed-a222c9196e2d	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:10.006691+00	extractor	3	2	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	56	02c6f735-a247-4cbf-bbda-e7dc13da73e2	fact	65068202-b5df-4ea8-afec-d39c9e76e578	status	"active"	"superseded"		2026-12-30 05:23:09.646873+00	extractor	52	51	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	57	56401868-6d6f-4acc-84aa-1a69a80f8efc	fact	65068202-b5df-4ea8-afec-d39c9e76e578	valid_to	\N	"2026-12-30T05:23:09.610330Z"		2026-12-30 05:23:09.646873+00	extractor	52	51	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	58	99eeedc2-432f-4111-8083-e4c6f52aec41	fact	86525132-077d-4f21-aa5d-cf329820ab65	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "reply in German", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "reply_style", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.610330Z", "source_type": "dialogue"}		2026-12-30 05:23:09.646873+00	extractor	52	51	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	59	c1df7f26-594c-4ae7-b101-4f5d82ee713f	fact	86525132-077d-4f21-aa5d-cf329820ab65	value	"reply in French"	"reply in German"	65068202-b5df-4ea8-afec-d39c9e76e578	2026-12-30 05:23:09.646873+00	extractor	52	51	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
1711080417997268105	63	866c9b2a-5bf0-48a5-af22-2798a3ddf5fb	profile	max	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:09.693861+00	key:203dbe78634b72aa	61	60	{}		f
1711080417997268105	66	d5bc4f9e-f6e6-4be8-93bf-90c5735de5b2	fact	e0df053d-c4ac-48de-bfc7-0e8a942c69e1	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "halal", "pinned": false, "status": "active", "subject": "max", "metadata": {}, "valid_to": null, "verified": false, "predicate": "diet", "source_id": "", "confidence": 1.0, "valid_from": "2026-12-30T05:23:09.693861Z", "source_type": ""}		2026-12-30 05:23:09.693861+00	key:203dbe78634b72aa	61	60	{}		f
1711080417997268105	71	105cb0fd-1a23-4bdf-a6a4-4eb35efd2c87	fact	e0df053d-c4ac-48de-bfc7-0e8a942c69e1	status	"active"	"superseded"		2026-12-30 05:23:09.715839+00	key:203dbe78634b72aa	67	66	{}		f
1711080417997268105	72	1928612f-0e4f-46f1-bc72-5dfbef6f9b0a	fact	e0df053d-c4ac-48de-bfc7-0e8a942c69e1	valid_to	\N	"2026-12-30T05:23:09.715839Z"		2026-12-30 05:23:09.715839+00	key:203dbe78634b72aa	67	66	{}		f
1711080417997268105	73	8abf0196-bfab-4af1-a99e-51186bc75fef	fact	2f66bfe8-dede-4f70-b40d-cc7431603598	create	\N	{"type": "constraint", "scope": "", "topic": "", "value": "keto", "pinned": false, "status": "active", "subject": "max", "metadata": {}, "valid_to": null, "verified": false, "predicate": "diet", "source_id": "", "confidence": 1.0, "valid_from": "2026-12-30T05:23:09.715839Z", "source_type": ""}		2026-12-30 05:23:09.715839+00	key:203dbe78634b72aa	67	66	{}		f
1711080417997268105	74	7f3a9b58-8832-4547-a02a-b3e77da47067	fact	2f66bfe8-dede-4f70-b40d-cc7431603598	value	"halal"	"keto"	e0df053d-c4ac-48de-bfc7-0e8a942c69e1	2026-12-30 05:23:09.715839+00	key:203dbe78634b72aa	67	66	{}		f
9144156382925215753	10	33ba9f79-3328-496e-b027-2a861bc50208	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:09.780072+00	extractor	5	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
9144156382925215753	19	2c8c7c26-ba5c-43ff-9116-029f01522ef8	fact	baa0b9ff-8bac-4776-9b71-9d50386c4119	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "jazz", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "likes", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.738881Z", "source_type": "dialogue"}		2026-12-30 05:23:09.780072+00	extractor	7	4	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
9144156382925215753	13	83e80a3a-ef76-408d-996b-68b8a3c1baf6	fact	2e0b36a5-922b-475e-b8c7-1540a3fe7adb	create	\N	\N		2026-12-30 05:23:09.780072+00	extractor	\N	4	{}		f
9144156382925215753	16	7b6ce58c-de4e-42d0-ab16-3215077b8ea3	fact	ee363cae-e873-4a4f-a3a5-57d31907927c	create	\N	\N		2026-12-30 05:23:09.780072+00	extractor	\N	4	{}		f
600802589406037356	14	48da57e7-cceb-4a1e-be47-f7c458a7babd	profile	me	create	\N	{"bio": "", "name": "", "aliases": [], "avatar_hash": "", "preferences": {}}		2026-12-30 05:23:10.234052+00	extractor	6	5	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
600802589406037356	17	ebfdfd68-0e3e-4da1-bbe5-e5a06cf30a2a	fact	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "Bern", "pinned": false, "status": "candidate", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "city", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:10.188360Z", "source_type": "dialogue"}		2026-12-30 05:23:10.234052+00	extractor	6	5	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
600802589406037356	24	2919feaf-e162-44a7-9f06-a5cd45166cea	fact	fb6fd413-7050-46e0-ad8f-f6090857acf6	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "golf", "pinned": false, "status": "candidate", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "likes", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:10.188360Z", "source_type": "dialogue"}		2026-12-30 05:23:10.234052+00	extractor	7	5	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
7221694883951494659	8	dfd85573-c384-4e52-92a8-74df0f59bfef	fact	ac7e195a-6f8f-413d-b79a-4bcaea41d897	create	\N	{"type": "fact", "scope": "", "topic": "", "value": "Oslo", "pinned": false, "status": "active", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "city", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:09.986182Z", "source_type": "dialogue"}		2026-12-30 05:23:10.006691+00	extractor	3	2	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
600802589406037356	28	7734354b-ea2c-4d58-bb7c-69b41752b1dc	fact	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	status	"candidate"	"verified"		2026-12-30 05:23:10.356018+00	key:eeea3d34876b69bb	6	26	{"who": "the user", "what": "confirmed a candidate", "reason": "", "trigger_method": "review"}		f
600802589406037356	29	37c5d15d-5f57-435b-a1d7-578538b9d163	fact	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	verified	false	true		2026-12-30 05:23:10.356018+00	key:eeea3d34876b69bb	6	26	{"who": "the user", "what": "confirmed a candidate", "reason": "", "trigger_method": "review"}		f
600802589406037356	31	e2fd44e7-a334-4f23-8f8d-645c750f65e3	fact	fb6fd413-7050-46e0-ad8f-f6090857acf6	status	"candidate"	"verified"		2026-12-30 05:23:10.388311+00	key:eeea3d34876b69bb	7	29	{"who": "the user", "what": "confirmed a candidate", "reason": "", "trigger_method": "review"}		f
600802589406037356	32	26322fce-b148-4780-ab6d-1c6b66136226	fact	fb6fd413-7050-46e0-ad8f-f6090857acf6	verified	false	true		2026-12-30 05:23:10.388311+00	key:eeea3d34876b69bb	7	29	{"who": "the user", "what": "confirmed a candidate", "reason": "", "trigger_method": "review"}		f
600802589406037356	34	5cc8ac8e-b71b-494c-853e-11cde8f5694f	fact	52f61f04-514b-40f3-9b9c-87ec26153926	status	"candidate"	"rejected"		2026-12-30 05:23:10.416761+00	key:eeea3d34876b69bb	8	32	{"who": "the user", "what": "rejected a candidate", "reason": "", "trigger_method": "review"}		f
600802589406037356	36	71fa00aa-cb89-40a4-a461-290a8b5e7d5f	fact	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	status	"verified"	"active"		2026-12-30 05:23:10.443813+00	key:eeffccc74adce6c3	6	34	{"who": "a reviewer", "what": "approved a candidate", "reason": "Checked.", "trigger_method": "review"}		f
600802589406037356	25	4607a987-b1bc-4399-858a-392e8743e51b	fact	52f61f04-514b-40f3-9b9c-87ec26153926	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "chess", "pinned": false, "status": "candidate", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "likes", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:10.188360Z", "source_type": "dialogue"}		2026-12-30 05:23:10.234052+00	extractor	8	5	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
600802589406037356	26	c7bc41d1-9b45-444f-9bac-97d951252208	fact	5dcdaaac-088e-48b3-bad2-c41ab17908aa	create	\N	{"type": "preference", "scope": "", "topic": "", "value": "rowing", "pinned": false, "status": "candidate", "subject": "me", "metadata": {}, "valid_to": null, "verified": false, "predicate": "likes", "source_id": "", "confidence": 0.9, "valid_from": "2026-12-30T05:23:10.188360Z", "source_type": "dialogue"}		2026-12-30 05:23:10.234052+00	extractor	9	5	{"who": "the user", "what": "said it in a message", "reason": "It was lasting, and their own claim.", "trigger_method": "extraction"}		f
\.
COPY tiermem.events (owner_id, seq, version, id, occurred_at, event_type, description, participant_ids, importance, scope, metadata, scene_hash, extracted, session_id) FROM stdin;
3947982498573214742	44	44	8a539dcc-ef50-4c39-8d6d-84e5f38ce686	2026-12-30 05:23:08.255921+00	call	Booked a flight.	{}	0.5		{}		f	\N
8961136917000910190	26	26	70e67624-7035-46a4-af9c-1c6852ccad5d	2026-12-21 04:00:00+00	happening	I went to Kyoto with Noor (2026-12-21 to 2026-12-27)	{me,Noor}	0.5		{}		t	\N
8961136917000910190	45	51	8792add7-4447-49fe-b4a3-a27e02a10555	2026-12-30 05:23:09.356765+00	meeting	Planned the regatta.	{sam}	0.5		{}		f	\N
\.
COPY tiermem.facts (owner_id, seq, version, id, subject, subject_name, relation, predicate, scope, value, value_key, text, single, status, admitted, decide_by, faded, valid_from, valid_to, ended_by, replaced_by, confidence, pinned, verified, type, topic, source_type, source_id, metadata, created_at, last_used_at) FROM stdin;
3947982498573214742	13	20	4045f896-5b08-4416-9e3d-ec9f79b87310	me			city		Lisbon	lisbon	The user lives in Lisbon	t	superseded	t	\N	f	2026-12-30 05:23:07.660544+00	2026-12-30 05:23:07.742093+00	18	19	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:07.687238+00	2026-12-30 05:23:07.687238+00
3947982498573214742	31	32	f5558654-9ea1-47f8-a2cc-75885a145bc2	me			owns		a canoe	canoe	The user owns a canoe	f	expired	t	\N	f	2020-01-01 00:00:00+00	2021-01-01 00:00:00+00	\N	\N	1	f	f	fact				{}	2026-12-30 05:23:07.931618+00	2026-12-30 05:23:07.931618+00
3947982498573214742	35	46	e4ebc7da-d3c8-4023-ade2-7b563d725d3a	me			goal		learn the oboe	learn the oboe	The user has a goal: learn the oboe	f	active	t	\N	t	2026-12-30 05:23:07.946525+00	\N	\N	\N	0.1	f	f	goal				{}	2026-12-30 05:23:07.946525+00	2026-12-30 05:23:07.946525+00
2476779168110266009	7	8	53620eea-7787-4900-94e5-fee303beaeb3	me			city		厦门	厦门	用户住在厦门	t	active	t	\N	f	2026-12-30 05:23:07.959663+00	\N	\N	\N	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:08.125489+00	2026-12-30 05:23:10.778178+00
8961136917000910190	17	18	aa328935-1433-4293-8382-e0de84f8ebf8	Noor	Noor	sister	name		Noor	noor	Noor is called Noor	t	active	t	\N	f	2024-05-01 09:00:00+00	\N	\N	\N	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:09.223328+00	2026-12-30 05:23:09.223328+00
1711080417997268105	10	27	eb462fd5-620d-496f-a9cb-86d6a9cc30b5	me			diet		vegetarian	vegetarian	The user keeps a diet: vegetarian	t	superseded	t	\N	f	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.472849+00	23	26	0.9	f	f	constraint		dialogue		{}	2026-12-30 05:23:09.403817+00	2026-12-30 05:23:09.403817+00
1711080417997268105	26	28	6935d531-59b9-40e7-83de-f69005495395	me			diet		gluten-free	gluten-free	The user keeps a diet: gluten-free	t	active	t	\N	f	2026-12-30 05:23:09.472849+00	\N	\N	\N	0.9	f	f	constraint		dialogue		{}	2026-12-30 05:23:09.506969+00	2026-12-30 05:23:09.506969+00
1711080417997268105	13	34	9d694d74-0f26-4790-9ae0-2c1f90df92ab	me			reply_style		Keep your answers short	keep your answers short	The user wants replies like this: Keep your answers short	t	superseded	t	\N	f	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.472849+00	24	33	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:09.403817+00	2026-12-30 05:23:09.403817+00
1711080417997268105	16	41	0c851948-062f-40f5-ae4b-255ff019e24b	me			occupation		nurse	nurse	The user works as nurse	t	superseded	t	\N	f	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.472849+00	25	40	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:09.403817+00	2026-12-30 05:23:09.403817+00
1711080417997268105	40	42	73856f6f-39db-430c-a7b9-79168a5aeb6f	me			occupation		tutor	tutor	The user works as tutor	t	active	t	\N	f	2026-12-30 05:23:09.472849+00	\N	\N	\N	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:09.506969+00	2026-12-30 05:23:09.506969+00
1711080417997268105	33	54	65068202-b5df-4ea8-afec-d39c9e76e578	me			reply_style		reply in French	reply in french	The user wants replies like this: reply in French	t	superseded	t	\N	f	2026-12-30 05:23:09.472849+00	2026-12-30 05:23:09.61033+00	52	53	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:09.506969+00	2026-12-30 05:23:09.506969+00
1711080417997268105	53	55	86525132-077d-4f21-aa5d-cf329820ab65	me			reply_style		reply in German	reply in german	The user wants replies like this: reply in German	t	active	t	\N	f	2026-12-30 05:23:09.61033+00	\N	\N	\N	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:09.646873+00	2026-12-30 05:23:09.646873+00
1711080417997268105	64	69	e0df053d-c4ac-48de-bfc7-0e8a942c69e1	max			diet		halal	halal	max keeps a diet: halal	t	superseded	t	\N	f	2026-12-30 05:23:09.693861+00	2026-12-30 05:23:09.715839+00	67	68	1	f	f	constraint				{}	2026-12-30 05:23:09.693861+00	2026-12-30 05:23:09.693861+00
1711080417997268105	68	70	2f66bfe8-dede-4f70-b40d-cc7431603598	max			diet		keto	keto	max keeps a diet: keto	t	active	t	\N	f	2026-12-30 05:23:09.715839+00	\N	\N	\N	1	f	f	constraint				{}	2026-12-30 05:23:09.715839+00	2026-12-30 05:23:09.715839+00
9144156382925215753	17	18	baa0b9ff-8bac-4776-9b71-9d50386c4119	me			likes		jazz	jazz	The user likes jazz	f	active	t	\N	f	2026-12-30 05:23:09.738881+00	\N	\N	\N	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:09.780072+00	2026-12-30 05:23:09.780072+00
7221694883951494659	6	7	ac7e195a-6f8f-413d-b79a-4bcaea41d897	me			city		Oslo	oslo	The user lives in Oslo	t	active	t	\N	f	2026-12-30 05:23:09.986182+00	\N	\N	\N	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:10.006691+00	2026-12-30 05:23:10.006691+00
600802589406037356	20	23	5dcdaaac-088e-48b3-bad2-c41ab17908aa	me			likes		rowing	rowing	The user likes rowing	f	candidate	f	2027-01-06 05:23:10.234052+00	f	2026-12-30 05:23:10.18836+00	\N	\N	\N	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:10.234052+00	2026-12-30 05:23:10.234052+00
600802589406037356	18	30	fb6fd413-7050-46e0-ad8f-f6090857acf6	me			likes		golf	golf	The user likes golf	f	verified	f	2027-01-06 05:23:10.388311+00	f	2026-12-30 05:23:10.18836+00	\N	\N	\N	0.9	f	t	preference		dialogue		{}	2026-12-30 05:23:10.234052+00	2026-12-30 05:23:10.234052+00
600802589406037356	19	33	52f61f04-514b-40f3-9b9c-87ec26153926	me			likes		chess	chess	The user likes chess	f	rejected	f	\N	f	2026-12-30 05:23:10.18836+00	\N	\N	\N	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:10.234052+00	2026-12-30 05:23:10.234052+00
600802589406037356	15	35	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3	me			city		Bern	bern	The user lives in Bern	t	active	t	\N	f	2026-12-30 05:23:10.18836+00	\N	\N	\N	0.9	f	t	fact		dialogue		{}	2026-12-30 05:23:10.234052+00	2026-12-30 05:23:10.443813+00
3947982498573214742	6	7	68e5c1bc-a655-4f7b-bb45-cf30e2ed6aef	me			allergy		walnuts	walnut	The user is allergic to walnuts	f	active	t	\N	f	2024-03-01 09:00:00+00	\N	\N	\N	0.9	f	f	constraint		dialogue		{"channel": "app"}	2026-12-30 05:23:07.582585+00	2026-12-30 05:23:10.718407+00
3947982498573214742	19	21	e4351350-02f5-4e05-8347-793ebc4bca78	me			city		Porto	porto	The user lives in Porto	t	active	t	\N	f	2026-12-30 05:23:07.742093+00	\N	\N	\N	0.9	f	f	fact		dialogue		{}	2026-12-30 05:23:07.773909+00	2026-12-30 05:23:10.718407+00
3947982498573214742	41	42	4da16c48-a6f0-4eb1-92a4-cec4a4e293c0	me			seat		aisle	aisle	The user has as seat: aisle	f	active	t	\N	f	2026-12-30 05:23:08.244079+00	\N	\N	\N	1	t	f	preference				{"row": 7.0}	2026-12-30 05:23:08.244079+00	2026-12-30 05:23:10.718407+00
2476779168110266009	14	15	7219cf2a-2a13-45b2-8895-2731d407b421	me			likes	shopping	绿茶	绿茶	用户喜欢绿茶	f	active	t	\N	f	2026-12-30 05:23:08.170243+00	\N	\N	\N	0.9	f	f	preference		dialogue		{}	2026-12-30 05:23:08.19353+00	2026-12-30 05:23:10.778178+00
8961136917000910190	22	23	aae8c64c-3924-4d25-a667-d778903f05e4	Noor	Noor	sister	allergy		lupins	lupin	Noor is allergic to lupins	f	active	t	\N	f	2024-05-01 09:00:00+00	\N	\N	\N	0.9	f	f	constraint		dialogue		{}	2026-12-30 05:23:09.223328+00	2026-12-30 05:23:10.86618+00
\.
COPY tiermem.installation (salt) FROM stdin;
48412cad-d9f5-458f-b4a1-34f541fb6010
\.
COPY tiermem.jobs (owner_id, kind, due_at, again_at, cursor, lease_token, held_until, attempts, last_error, parked_at) FROM stdin;
600802589406037356	extract	\N	\N	0	\N	\N	0		\N
1711080417997268105	sweep	2029-03-01 05:55:44.249302+00	2029-03-01 05:55:44.249302+00	0	\N	\N	0		\N
8961136917000910190	index	\N	\N	54	\N	\N	0		\N
7221694883951494659	index	\N	\N	9	\N	\N	0		\N
2476779168110266009	sweep	2028-01-24 19:27:41.815961+00	2028-01-24 19:27:41.815961+00	0	\N	\N	0		\N
2476779168110266009	extract	\N	\N	0	\N	\N	0		\N
2476779168110266009	index	\N	\N	16	\N	\N	0		\N
1711080417997268105	extract	\N	\N	0	\N	\N	0		\N
3947982498573214742	sweep	2029-03-01 05:55:42.619394+00	2029-03-01 05:55:42.619394+00	0	\N	\N	0		\N
3947982498573214742	index	\N	\N	47	\N	\N	0		\N
3947982498573214742	extract	\N	\N	0	\N	\N	0		\N
8961136917000910190	sweep	2029-03-01 05:55:44.068813+00	2029-03-01 05:55:44.068813+00	0	\N	\N	0		\N
600802589406037356	sweep	2027-01-06 05:23:10.234052+00	2027-01-06 05:23:10.234052+00	0	\N	\N	0		\N
8961136917000910190	extract	\N	\N	0	\N	\N	0		\N
9144156382925215753	sweep	2028-01-24 19:27:43.402503+00	2028-01-24 19:27:43.402503+00	0	\N	\N	0		\N
1711080417997268105	index	\N	\N	74	\N	\N	0		\N
9144156382925215753	extract	\N	\N	0	\N	\N	0		\N
2771656098290570051	extract	2026-12-30 06:23:10.475443+00	2026-12-30 06:23:10.475443+00	0	\N	\N	0		\N
9144156382925215753	purge	\N	\N	40	\N	\N	0		\N
600802589406037356	index	\N	\N	36	\N	\N	0		\N
2771656098290570051	index	\N	\N	3	\N	\N	0		\N
7221694883951494659	sweep	2029-03-01 05:55:44.852176+00	2029-03-01 05:55:44.852176+00	0	\N	\N	0		\N
7221694883951494659	extract	\N	\N	0	\N	\N	0		\N
9144156382925215753	index	\N	\N	40	\N	\N	0		\N
4273988533602753927	purge	2026-12-30 05:23:12.147759+00	2026-12-30 05:23:12.147759+00	0	\N	\N	0		\N
4273988533602753927	index	\N	\N	0	\N	\N	0		\N
\.
COPY tiermem.messages (owner_id, seq, version, session_id, message_id, role, name, content, content_hash, metadata, scope, time_zone, said_at, stored_at, reply_to, used_seqs, outdated, forgotten_at) FROM stdin;
3947982498573214742	2	2	old	f438252f-2817-495a-962c-701ad82f2ff8	user		I'm allergic to walnuts.	\\xfea844efff54e87b045c4be4166cbeb69277071d	{"channel": "app"}		Asia/Shanghai	2024-03-01 09:00:00+00	2026-12-30 05:23:07.479629+00	\N	{}	f	\N
3947982498573214742	11	11	new	b70913f8-88c4-4aa4-8634-3cb83377b9d0	user		My password is [REDACTED:password]	\\xfea844ef5f75e939af5c4d898fa55d1f01cb1b3e	{}		Asia/Shanghai	2026-12-30 05:23:07.660544+00	2026-12-30 05:23:07.660544+00	\N	{}	f	\N
3947982498573214742	17	17	new	6dc56fcc-7f2c-441e-81a1-9c0ace056918	user		I moved to Porto.	\\xfea844ef8a5b1ce4cdd569b458b45faf1e192b53	{}		Asia/Shanghai	2026-12-30 05:23:07.742093+00	2026-12-30 05:23:07.742093+00	\N	{}	f	\N
3947982498573214742	10	26	new	a1cda8e8-317a-47f6-9c64-cefb81d080fc	user		I live in Lisbon.	\\xfea844efa155c15a70aa0c307e9e5caa403d9c1f	{}		Asia/Shanghai	2026-12-30 05:23:07.660544+00	2026-12-30 05:23:07.660544+00	\N	{}	t	\N
3947982498573214742	28	28	new	9b9b73cf-2a0f-447f-bacd-7f484199f21f	user		What am I allergic to?	\\xfea844ef82495b456b31443b9ae8dffe97e1a352	{}		Asia/Shanghai	2026-12-30 05:23:07.920212+00	2026-12-30 05:23:07.920212+00	\N	{}	f	\N
3947982498573214742	29	29	new	1697bdb1-00dd-407b-82cb-8ea51cc4832b	assistant		Noted.	\\xfea844efdf533f635d9ca48b6c9f990f55a03ff6	{}		Asia/Shanghai	2026-12-30 05:23:07.920212+00	2026-12-30 05:23:07.920212+00	28	{6,2}	f	\N
2476779168110266009	2	2	s1	0748546f-8b32-488a-8451-46608f4ac6f9	user	李雷	我住在厦门。	\\xfea844eff22d27fe5d0b72a3968e6cef00ccb7b0	{}		Asia/Shanghai	2026-12-30 05:23:07.959663+00	2026-12-30 05:23:07.959663+00	\N	{}	f	\N
2476779168110266009	3	3	s1	be82e2cb-5675-41e0-b6d4-7dc4fce5cb22	assistant		好的。	\\xfea844ef0d78277599403c4e738c70882d55711b	{}		Asia/Shanghai	2026-12-30 05:23:07.959663+00	2026-12-30 05:23:07.959663+00	2	{}	f	\N
2476779168110266009	11	11	购物/1	59a5a080-8340-4c65-bd05-9e2a2783a8f1	user		我喜欢绿茶。	\\xfea844efd39958aa7b7909f6e173f9527cc50d89	{}	shopping	Asia/Tokyo	2026-12-30 05:23:08.170243+00	2026-12-30 05:23:08.170243+00	\N	{}	f	\N
3947982498573214742	39	39	new	262d8214-c6a6-5b97-9bf2-9663787ad724	user		Good morning.	\\xfea844efc9059e6ddd1db36c6ce1be800ac5f2d5	{}		Asia/Shanghai	2026-12-30 05:23:08.237268+00	2026-12-30 05:23:08.237268+00	\N	{}	f	\N
8961136917000910190	2	2	s1	ed2aad25-b7a3-42f9-95e2-19128f522800	user		My sister Noor is allergic to lupins.	\\xfea844ef638fc0a5a1863e028df9acbee3e437e9	{}		Asia/Shanghai	2024-05-01 09:00:00+00	2026-12-30 05:23:09.186095+00	\N	{}	f	\N
8961136917000910190	3	3	s1	e144f1d4-5a28-46ae-8926-6a7848d54df6	user		I went to Kyoto with Noor last week.	\\xfea844ef0044a400c4db0b010def2b45198899d9	{}		Asia/Shanghai	2026-12-30 05:23:09.186095+00	2026-12-30 05:23:09.186095+00	\N	{}	f	\N
1711080417997268105	20	20	s1	0db68555-054c-4f95-bb04-3956fb11324c	user		I'm also gluten-free.	\\xfea844ef79d0c6d1a4829cce793bc4498049ab59	{}		Asia/Shanghai	2026-12-30 05:23:09.472849+00	2026-12-30 05:23:09.472849+00	\N	{}	f	\N
1711080417997268105	22	22	s1	441fe06f-bbf3-4b36-8ea8-5a7d52cdbe59	user		I also work as a tutor.	\\xfea844eff424c2994e2a9694726185a274bb2dc2	{}		Asia/Shanghai	2026-12-30 05:23:09.472849+00	2026-12-30 05:23:09.472849+00	\N	{}	f	\N
1711080417997268105	2	47	s1	f0459141-2a92-4dd5-98d9-7aa00aee6235	user		I'm vegetarian.	\\xfea844ef6f52926a7153d0233e878305b1851787	{}		Asia/Shanghai	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.377696+00	\N	{}	t	\N
1711080417997268105	3	48	s1	b90a22b1-5356-4c0f-a81f-ff3fa159cea2	user		Keep your answers short.	\\xfea844ef511c654bc3ab24e1026285b57ca39b75	{}		Asia/Shanghai	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.377696+00	\N	{}	t	\N
1711080417997268105	4	49	s1	72027545-6699-4235-b8c5-2f270325376c	user		I work as a nurse.	\\xfea844ef26f22d254dc5f0fed85ecc28497c0a26	{}		Asia/Shanghai	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.377696+00	\N	{}	t	\N
1711080417997268105	51	51	s1	47a0cc65-8678-4a81-a6f0-549b1d94bc7e	user		Always reply in German.	\\xfea844eff705b70e36044eaf163ecaf9ad4991ea	{}		Asia/Shanghai	2026-12-30 05:23:09.61033+00	2026-12-30 05:23:09.61033+00	\N	{}	f	\N
1711080417997268105	21	60	s1	c8a4c290-143b-489b-b821-dbe0f7b13da1	user		Always reply in French.	\\xfea844ef38406fba77faa3d6e5ee512d51857fb2	{}		Asia/Shanghai	2026-12-30 05:23:09.472849+00	2026-12-30 05:23:09.472849+00	\N	{}	t	\N
9144156382925215753	4	4	s1	b0bfb9b2-78c1-40e4-b8d5-e0c27e090320	user		I like jazz.	\\xfea844ef46070a2865a254768bbe92c130697eac	{}		Asia/Shanghai	2026-12-30 05:23:09.738881+00	2026-12-30 05:23:09.738881+00	\N	{}	f	\N
9144156382925215753	2	20	s1	ec7171c4-854e-462b-a359-58c4add35de6	user			\\x	{}		Asia/Shanghai	2026-12-30 05:23:09.738881+00	2026-12-30 05:23:09.738881+00	\N	{}	f	2026-12-30 05:23:09.885693+00
9144156382925215753	3	23	s1	gone	user			\\x	{}		Asia/Shanghai	2026-12-30 05:23:09.738881+00	2026-12-30 05:23:09.738881+00	\N	{}	f	2026-12-30 05:23:09.910908+00
7221694883951494659	2	2	s1	8a01b03f-ca2f-4893-b641-23380905a686	user		I live in Oslo.	\\xfea844efd8a7f709bdd64785fa4948db09e0b6f8	{}		Asia/Shanghai	2026-12-30 05:23:09.986182+00	2026-12-30 05:23:09.986182+00	\N	{}	f	\N
600802589406037356	2	2	s1	eaa77739-b4d6-416c-95fc-80fb71cc128f	user		I live in Bern.	\\xfea844efc7f0578c3ffad5c55b33a465fdca7516	{}		UTC	2026-12-30 05:23:10.18836+00	2026-12-30 05:23:10.18836+00	\N	{}	f	\N
600802589406037356	3	3	s1	9e0878c3-4766-4a9c-829b-b68925676b99	user		I like golf.	\\xfea844ef2e79e5c3633aec69a360210e94c574fa	{}		UTC	2026-12-30 05:23:10.18836+00	2026-12-30 05:23:10.18836+00	\N	{}	f	\N
600802589406037356	4	4	s1	536d7876-7078-438b-9607-31fe0b3d7c87	user		I like chess.	\\xfea844efa8312ed31b92340c1595045c6e1179a2	{}		UTC	2026-12-30 05:23:10.18836+00	2026-12-30 05:23:10.18836+00	\N	{}	f	\N
600802589406037356	5	5	s1	cc4c4f60-724f-40de-bf49-8be102e27241	user		I like rowing.	\\xfea844ef7cadbcbd0f0410d95e828ea87e3945a3	{}		UTC	2026-12-30 05:23:10.18836+00	2026-12-30 05:23:10.18836+00	\N	{}	f	\N
2771656098290570051	2	2	s1	36fc588b-630c-4665-b3ab-2c2ce4a6f5d9	user		I'm allergic to kiwi.	\\xfea844ef5cad5da9e89e55f6edaa83fd0437607d	{}		Asia/Shanghai	2026-12-30 05:23:10.475443+00	2026-12-30 05:23:10.475443+00	\N	{}	f	\N
2771656098290570051	3	3	s1	7cc90c0c-d5d2-4b96-93d4-45bc19a6adc7	user		我住在成都。	\\xfea844ef4f409339b30ced904728f84e45f9774d	{}		Asia/Shanghai	2026-12-30 05:23:10.475443+00	2026-12-30 05:23:10.475443+00	\N	{}	f	\N
\.
COPY tiermem.migrations (number, applied_at) FROM stdin;
1	2026-12-30 05:23:03.684428+00
\.
COPY tiermem.owners (owner_id, tenant, version, guest, consent, long_term, activation, erased) FROM stdin;
2476779168110266009	acme	16	f	\N	t	automatic	f
3947982498573214742	acme	47	f	\N	t	automatic	f
8961136917000910190	acme	54	f	\N	t	automatic	f
1711080417997268105	acme	74	f	\N	t	automatic	f
9144156382925215753	acme	40	f	\N	t	automatic	f
7221694883951494659	acme	9	f	f	f	automatic	f
4273988533602753927	acme	0	f	\N	f	automatic	t
600802589406037356	bank	36	f	\N	t	reviewed	f
2771656098290570051	acme	3	f	\N	t	automatic	f
\.
COPY tiermem.profiles (owner_id, identity, seq, version, id, name, bio, avatar_hash, preferences, aliases, stated, text, text_seq, created_at, updated_at) FROM stdin;
3947982498573214742	me	4	4	56d15d61-ead1-4564-bd4e-537c924a3db7				{}	{}	f		\N	2026-12-30 05:23:07.582585+00	2026-12-30 05:23:07.582585+00
2476779168110266009	me	5	5	b61a3ef1-31e1-497e-9f1b-622e1814a518				{}	{}	f		\N	2026-12-30 05:23:08.125489+00	2026-12-30 05:23:08.125489+00
8961136917000910190	Noor	5	7	fc9ea6d9-5c08-4fa0-adb2-2ceaae6c7817	Noor			{}	{}	f		\N	2026-12-30 05:23:09.223328+00	2026-12-30 05:23:09.223328+00
8961136917000910190	me	9	9	46976da4-ea7a-45bc-ba2e-5e0eb7f4a7ae				{}	{}	f		\N	2026-12-30 05:23:09.223328+00	2026-12-30 05:23:09.223328+00
8961136917000910190	sam	28	48	6cab3a59-69fd-47f8-9751-6102e788f9a5	Sam	Plays the cello.		{"tea": "black"}	{sammy,Sammy}	t	Sam (sam): Plays the cello.; tea: black	30	2026-12-30 05:23:09.322899+00	2026-12-30 05:23:09.362162+00
1711080417997268105	me	8	8	661d6191-7d3d-480e-a758-9ce9a6ffc01a				{}	{}	f		\N	2026-12-30 05:23:09.403817+00	2026-12-30 05:23:09.403817+00
1711080417997268105	max	62	62	05e058b4-34dd-429e-bd4b-c89b6ae3f470				{}	{}	f		\N	2026-12-30 05:23:09.693861+00	2026-12-30 05:23:09.693861+00
9144156382925215753	me	9	9	453d4c6f-bcaf-4ca3-9c4a-271cc185ea62				{}	{}	f		\N	2026-12-30 05:23:09.780072+00	2026-12-30 05:23:09.780072+00
7221694883951494659	me	4	4	5f04533e-b26e-458f-b163-72960f86c299				{}	{}	f		\N	2026-12-30 05:23:10.006691+00	2026-12-30 05:23:10.006691+00
600802589406037356	me	13	13	9865c395-d630-4a49-9230-060091bd71cc				{}	{}	f		\N	2026-12-30 05:23:10.234052+00	2026-12-30 05:23:10.234052+00
\.
COPY tiermem.refusals (tenant, user_hash) FROM stdin;
acme	\\x1994c93feeca8b8a9730792379f81bf3235773e644da7d79a196bcc8f641f972
\.
COPY tiermem.relationships (owner_id, seq, version, id, from_identity, to_identity, scope, relation_type, strength, note, stated, text, text_seq, created_at, updated_at) FROM stdin;
8961136917000910190	11	14	2b9d9a45-9c43-4a2e-852b-01b2ec9d5c44	me	Noor		sister	0.5		f	Noor is the user's sister	13	2026-12-30 05:23:09.223328+00	2026-12-30 05:23:09.223328+00
8961136917000910190	36	49	9a6235b7-9b01-43db-adb7-ec7128794f9b	me	sam		friend	0.9		t	Sam is the user's friend	42	2026-12-30 05:23:09.340862+00	2026-12-30 05:23:09.348358+00
\.
COPY tiermem.requests (owner_id, tenant, method, request_id, reply, created_at) FROM stdin;
0	acme	CreateTenant	cffc23c1-566c-4647-b17a-f82724ebfd3d	\\x	2026-12-30 05:23:07.412764+00
0	bank	CreateTenant	328d4db1-fc53-40e4-8506-2cd99ca5bd56	\\x	2026-12-30 05:23:07.422939+00
0	acme	CreateKey	55748800-48ad-4d3d-8041-aba5e4a98434	\\x32303364626537383633346237326161	2026-12-30 05:23:07.428317+00
0	acme	CreateKey	87f155d5-d0da-404f-ab31-3de81cbf4282	\\x66323137363238626262666634373738	2026-12-30 05:23:07.434567+00
0	bank	CreateKey	769a69c8-80eb-474c-9382-7bfbcb4aa4f9	\\x65656561336433343837366236396262	2026-12-30 05:23:07.439892+00
0	bank	CreateKey	ef78bb8d-7deb-43d2-9467-597cc8800e97	\\x65656666636363373461646365366333	2026-12-30 05:23:07.445488+00
0	acme	RedeemLink	bad38f1c755a	\\x	2026-12-30 05:23:07.464062+00
3947982498573214742	acme	CreateFact	1e04cae0-c684-4a03-9a20-49fef614f0ec	\\x66353535383635342d396561312d343766382d613263632d373538383561313435626332	2026-12-30 05:23:07.931618+00
3947982498573214742	acme	CreateFact	cc66d029-fde3-4dd4-9a78-2f035af4962b	\\x65346562633764612d643363382d343032332d616465322d376235363364373235643361	2026-12-30 05:23:07.946525+00
3947982498573214742	acme	CreateFact	/users/ada/facts	\\x34646131366334382d613666302d346562312d393261342d636563346134653239336330	2026-12-30 05:23:08.244079+00
3947982498573214742	acme	CreateEvent	/users/ada/events	\\x38613533396463632d656635302d346333392d386436642d383465356633386365363836	2026-12-30 05:23:08.255921+00
8961136917000910190	acme	PutProfile	6ba368b3-795c-464c-a674-574f8ede6c2e	\\x	2026-12-30 05:23:09.322899+00
8961136917000910190	acme	PutProfile	d4143330-3a49-4708-b2d8-dc65e3a9a18f	\\x	2026-12-30 05:23:09.332078+00
8961136917000910190	acme	PutRelationship	e800b144-45e6-4f30-be46-bc5be78c7925	\\x	2026-12-30 05:23:09.340862+00
8961136917000910190	acme	PutRelationship	154f536c-457a-4b6f-aab6-ea4f959c40db	\\x	2026-12-30 05:23:09.348358+00
8961136917000910190	acme	CreateEvent	66d4c1ba-b745-4708-8df0-130544f9b3d9	\\x38373932616464372d343434372d343966652d623461332d613237653032613130353535	2026-12-30 05:23:09.356765+00
8961136917000910190	acme	MergeProfile	22efa3c3-88e5-414e-84cb-3e1ead784c9d	\\x	2026-12-30 05:23:09.362162+00
1711080417997268105	acme	CreateFact	c9020d3c-bf44-4bc4-8e8e-3f4fa84c2c5d	\\x65306466303533642d633461632d343864652d626663372d306538613934326336396531	2026-12-30 05:23:09.693861+00
1711080417997268105	acme	CreateFact	54f688f9-5d97-4165-b274-6fd0bb220597	\\x32663636626665382d646564652d346637302d623430642d636337343331363033353938	2026-12-30 05:23:09.715839+00
9144156382925215753	acme	Remove	a0e4d61b-fcfa-4fc0-b6aa-1bc3efa2e317	\\x0a260a2432653062333661352d393232622d343735652d623863372d313534306133666537616462122a0a027331122465633731373163342d383534652d343632622d613335392d3538633461646433356465361801	2026-12-30 05:23:09.885693+00
9144156382925215753	acme	Remove	d63ef006-e527-438f-9348-f847f31ff9d6	\\x0a260a2465653336336361652d653837332d346134662d613361352d353764333139303739323763120a0a0273311204676f6e651801	2026-12-30 05:23:09.910908+00
9144156382925215753	acme	PutRelationship	0b379996-bf01-44a3-96fa-e568b54d0fc5	\\x	2026-12-30 05:23:09.928603+00
9144156382925215753	acme	DeleteProfileRequest	52c7f1d2-a9f2-4c70-bae1-80922146e587	\\x2801	2026-12-30 05:23:09.946267+00
9144156382925215753	acme	CreateEvent	d7c02a47-9e81-49f7-8fa5-838c5a40e0d0	\\x33383535326535662d333736352d343530662d623961382d343864333034626431656461	2026-12-30 05:23:09.965672+00
9144156382925215753	acme	DeleteEventRequest	529a363e-fc70-4c50-bb66-eacc63058aa0	\\x2001	2026-12-30 05:23:09.972818+00
7221694883951494659	acme	SetConsent	1386ef50-7758-47c1-a444-e2502fea74f3	\\x	2026-12-30 05:23:10.055086+00
0	acme	EraseUser	1994c93feeca8b8a9730792379f81bf3235773e644da7d79a196bcc8f641f972 fe984f45-91cf-408b-b892-76e02013de98	\\x0a2463633965633434352d643762372d343365662d616231312d383065333364373465326362120b08beaad2d9061098bfba461a020802	2026-12-30 05:23:10.14759+00
600802589406037356	bank	DecideCandidate	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3 confirmed d1ddb177-300f-4751-9d07-e5d5173c95c2	\\x	2026-12-30 05:23:10.356018+00
600802589406037356	bank	DecideCandidate	fb6fd413-7050-46e0-ad8f-f6090857acf6 confirmed 9e8ed1a8-597a-4159-b873-e150cff0f658	\\x	2026-12-30 05:23:10.388311+00
600802589406037356	bank	DecideCandidate	52f61f04-514b-40f3-9b9c-87ec26153926 rejected 31fac1b2-3868-462e-a689-8dff9ed57858	\\x	2026-12-30 05:23:10.416761+00
600802589406037356	bank	ReviewCandidate	20a56af8-2b00-4010-ae1e-18fbd6f3a9e3 approved 42d49912-0392-4d67-b76e-cc78d1481b98	\\x	2026-12-30 05:23:10.443813+00
\.
COPY tiermem.sessions (owner_id, session_id, seq, created_at, updated_at, extracted_seq, waiting_turns, extract_at) FROM stdin;
3947982498573214742	old	1	2026-12-30 05:23:07.479629+00	2026-12-30 05:23:07.479629+00	2	0	\N
2476779168110266009	s1	1	2026-12-30 05:23:07.959663+00	2026-12-30 05:23:07.959663+00	3	0	\N
2476779168110266009	购物/1	10	2026-12-30 05:23:08.170243+00	2026-12-30 05:23:08.170243+00	11	0	\N
3947982498573214742	new	9	2026-12-30 05:23:07.660544+00	2026-12-30 05:23:08.237268+00	39	0	\N
8961136917000910190	s1	1	2026-12-30 05:23:09.186095+00	2026-12-30 05:23:09.186095+00	3	0	\N
1711080417997268105	s1	1	2026-12-30 05:23:09.377696+00	2026-12-30 05:23:09.61033+00	51	0	\N
9144156382925215753	s1	1	2026-12-30 05:23:09.738881+00	2026-12-30 05:23:09.738881+00	4	0	\N
7221694883951494659	s1	1	2026-12-30 05:23:09.986182+00	2026-12-30 05:23:09.986182+00	2	0	\N
600802589406037356	s1	1	2026-12-30 05:23:10.18836+00	2026-12-30 05:23:10.18836+00	5	0	\N
2771656098290570051	s1	1	2026-12-30 05:23:10.475443+00	2026-12-30 05:23:10.475443+00	0	2	2026-12-30 06:23:10.475443+00
\.
COPY tiermem.snapshots (owner_id, seq, fact_seqs, created_at) FROM stdin;
600802589406037356	1	{15}	2026-12-30 05:23:10.443813+00
\.
COPY tiermem.sources (owner_id, seq, id, entity_seq, message_seq, excerpt) FROM stdin;
8961136917000910190	4	62fdc754-f4a2-42d2-b18d-bdef1be37716	5	2	My sister Noor
8961136917000910190	8	dbf905b6-9da0-49d7-8afc-a1fe0a28f9ec	11	2	My sister Noor
8961136917000910190	25	898e4172-bc75-4f69-9c08-d1357b22a631	26	3	I went to Kyoto with Noor last week
\.
COPY tiermem.spent_ids (owner_id, id) FROM stdin;
8961136917000910190	b9f60e18-b720-4b9f-b9d2-648a01df1b37
9144156382925215753	1282ef9a-1aae-4c76-899c-24a21a3088c9
9144156382925215753	2e0b36a5-922b-475e-b8c7-1540a3fe7adb
9144156382925215753	b1c358a2-f37e-4bd0-8300-62799ec3c59f
9144156382925215753	ee363cae-e873-4a4f-a3a5-57d31907927c
9144156382925215753	c465429e-5169-4387-9a2d-1f0579525ae5
9144156382925215753	0957a542-d986-4adc-94d3-932239189e9b
9144156382925215753	38552e5f-3765-450f-b9a8-48d304bd1eda
\.
COPY tiermem.statements (owner_id, seq, id, subject, predicate, scope, kind, value, value_key, said_at, arrival, stored_at, valid_to, successor_key, confidence, candidate, decision, hearsay, bygone, pinned, verified, type, topic, source_type, source_id, metadata, message_seq, excerpt, fact_seq) FROM stdin;
3947982498573214742	3	97dfaa8e-594e-43ac-b5fa-4e3c87b9fc7f	me	allergy		assert	walnuts	walnut	2024-03-01 09:00:00+00	2	2026-12-30 05:23:07.582585+00	\N		0.9	f		f	f	f	f	constraint		dialogue		{"channel": "app"}	2	I'm allergic to walnuts	6
3947982498573214742	12	16cdd7f9-de13-44ed-b499-0b0bd7dbb55e	me	city		assert	Lisbon	lisbon	2026-12-30 05:23:07.660544+00	10	2026-12-30 05:23:07.687238+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	10	I live in Lisbon	13
3947982498573214742	18	ae477d27-1548-4f68-ad7b-0796e6a83e2c	me	city		assert	Porto	porto	2026-12-30 05:23:07.742093+00	17	2026-12-30 05:23:07.773909+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	17	I moved to Porto	19
3947982498573214742	30	a8a1df9c-1348-4d21-bf8c-31bdd6cec376	me	owns		assert	a canoe	canoe	2020-01-01 00:00:00+00	30	2026-12-30 05:23:07.931618+00	2021-01-01 00:00:00+00		1	f		f	f	f	f	fact				{}	\N		31
3947982498573214742	34	8df434ad-f93e-47fe-a825-b8242a098ca7	me	goal		assert	learn the oboe	learn the oboe	2026-12-30 05:23:07.946525+00	34	2026-12-30 05:23:07.946525+00	\N		0.1	f		f	f	f	f	goal				{}	\N		35
2476779168110266009	4	4e03b0c3-0145-4287-b3ed-e200f746ea54	me	city		assert	厦门	厦门	2026-12-30 05:23:07.959663+00	2	2026-12-30 05:23:08.125489+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	2	我住在厦门	7
2476779168110266009	13	5142e655-6580-4703-85d1-279540990d32	me	dislikes	shopping	retract	绿茶	绿茶	2026-12-30 05:23:08.170243+00	11	2026-12-30 05:23:08.19353+00	\N	绿茶	0.9	f		f	f	f	f	preference		dialogue		{}	11	我喜欢绿茶	\N
2476779168110266009	12	0fccf77b-cc17-437b-93d2-2a7e0b6e572b	me	likes	shopping	assert	绿茶	绿茶	2026-12-30 05:23:08.170243+00	11	2026-12-30 05:23:08.19353+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	11	我喜欢绿茶	14
3947982498573214742	40	70ed2811-5a4a-4174-8886-388bb0a207cb	me	seat		assert	aisle	aisle	2026-12-30 05:23:08.244079+00	40	2026-12-30 05:23:08.244079+00	\N		1	f		f	f	t	f	preference				{"row": 7.0}	\N		41
8961136917000910190	16	b1ac9503-cffe-4f93-8af9-cf8d11e3072a	Noor	name		assert	Noor	noor	2024-05-01 09:00:00+00	2	2026-12-30 05:23:09.223328+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	2	My sister Noor	17
8961136917000910190	21	32f05382-588a-4a5f-b0a8-8d0ba9b35d61	Noor	allergy		assert	lupins	lupin	2024-05-01 09:00:00+00	2	2026-12-30 05:23:09.223328+00	\N		0.9	f		f	f	f	f	constraint		dialogue		{}	2	My sister Noor is allergic to lupins	22
1711080417997268105	5	70dddd12-9f4c-471a-89ed-e738a1431b2f	me	diet		assert	vegetarian	vegetarian	2026-12-30 05:23:09.377696+00	2	2026-12-30 05:23:09.403817+00	\N		0.9	f		f	f	f	f	constraint		dialogue		{}	2	I'm vegetarian	10
1711080417997268105	6	9afef706-2846-4895-93ef-fc73ba5e3fad	me	reply_style		assert	Keep your answers short	keep your answers short	2026-12-30 05:23:09.377696+00	3	2026-12-30 05:23:09.403817+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	3	Keep your answers short	13
1711080417997268105	7	544869b5-0137-4044-a28e-b6f14230c1b8	me	occupation		assert	nurse	nurse	2026-12-30 05:23:09.377696+00	4	2026-12-30 05:23:09.403817+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	4	I work as a nurse	16
1711080417997268105	23	b3280520-2b39-45fe-9ac1-ae51084bd068	me	diet		assert	gluten-free	gluten-free	2026-12-30 05:23:09.472849+00	20	2026-12-30 05:23:09.506969+00	\N		0.9	f		f	f	f	f	constraint		dialogue		{}	20	I'm also gluten-free	26
1711080417997268105	24	3ff3026b-02f2-4ef7-86f5-ca07298eca7a	me	reply_style		assert	reply in French	reply in french	2026-12-30 05:23:09.472849+00	21	2026-12-30 05:23:09.506969+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	21	reply in French	33
1711080417997268105	25	eca3c8da-f0fb-4cf4-947f-f576ef50a229	me	occupation		assert	tutor	tutor	2026-12-30 05:23:09.472849+00	22	2026-12-30 05:23:09.506969+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	22	I also work as a tutor	40
1711080417997268105	52	b6b03318-d907-4a51-88ae-fb75bc63f581	me	reply_style		assert	reply in German	reply in german	2026-12-30 05:23:09.61033+00	51	2026-12-30 05:23:09.646873+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	51	reply in German	53
1711080417997268105	61	e93984a3-f3a2-4e37-8949-35586650e4d9	max	diet		assert	halal	halal	2026-12-30 05:23:09.693861+00	61	2026-12-30 05:23:09.693861+00	\N		1	f		f	f	f	f	constraint				{}	\N		64
1711080417997268105	67	639130dc-0a21-4507-b08c-96ad10a49e97	max	diet		assert	keto	keto	2026-12-30 05:23:09.715839+00	67	2026-12-30 05:23:09.715839+00	\N		1	f		f	f	f	f	constraint				{}	\N		68
9144156382925215753	8	5d7debbf-1883-4afd-8f75-64a762b76abd	me	dislikes		retract	jazz	jazz	2026-12-30 05:23:09.738881+00	4	2026-12-30 05:23:09.780072+00	\N	jazz	0.9	f		f	f	f	f	preference		dialogue		{}	4	I like jazz	\N
9144156382925215753	7	779068ec-aad5-47e9-8742-37e4c1a76df0	me	likes		assert	jazz	jazz	2026-12-30 05:23:09.738881+00	4	2026-12-30 05:23:09.780072+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	4	I like jazz	17
7221694883951494659	3	f066d52f-2a6c-4d2d-8a43-ff2b81ecc830	me	city		assert	Oslo	oslo	2026-12-30 05:23:09.986182+00	2	2026-12-30 05:23:10.006691+00	\N		0.9	f		f	f	f	f	fact		dialogue		{}	2	I live in Oslo	6
600802589406037356	12	977c2c50-15c5-441d-b64f-b0add2b29575	me	dislikes		retract	rowing	rowing	2026-12-30 05:23:10.18836+00	5	2026-12-30 05:23:10.234052+00	\N	rowing	0.9	f		f	f	f	f	preference		dialogue		{}	5	I like rowing	\N
600802589406037356	9	7f3458b0-cf87-4f7a-a644-88718631fdd1	me	likes		assert	rowing	rowing	2026-12-30 05:23:10.18836+00	5	2026-12-30 05:23:10.234052+00	\N		0.9	f		f	f	f	f	preference		dialogue		{}	5	I like rowing	20
600802589406037356	10	1f9e2d28-5ab7-4d9c-bfe2-42e17c2ece0e	me	dislikes		retract	golf	golf	2026-12-30 05:23:10.18836+00	3	2026-12-30 05:23:10.234052+00	\N	golf	0.9	f	confirmed	f	f	f	f	preference		dialogue		{}	3	I like golf	\N
600802589406037356	7	bba8dd68-b14c-437b-a91f-af97661e5d42	me	likes		assert	golf	golf	2026-12-30 05:23:10.18836+00	3	2026-12-30 05:23:10.234052+00	\N		0.9	f	confirmed	f	f	f	f	preference		dialogue		{}	3	I like golf	18
600802589406037356	8	2303ce4d-f85f-4dde-a858-e32e11f7efa1	me	likes		assert	chess	chess	2026-12-30 05:23:10.18836+00	4	2026-12-30 05:23:10.234052+00	\N		0.9	f	rejected	f	f	f	f	preference		dialogue		{}	4	I like chess	19
600802589406037356	11	816bf24c-e5c1-495d-92a8-7af7800f6db6	me	dislikes		retract	chess	chess	2026-12-30 05:23:10.18836+00	4	2026-12-30 05:23:10.234052+00	\N	chess	0.9	f	rejected	f	f	f	f	preference		dialogue		{}	4	I like chess	\N
600802589406037356	6	1af13a7f-e33b-45b2-b662-714bbdf00267	me	city		assert	Bern	bern	2026-12-30 05:23:10.18836+00	2	2026-12-30 05:23:10.234052+00	\N		0.9	f	approved	f	f	f	f	fact		dialogue		{}	2	I live in Bern	15
\.
COPY tiermem.tenants (id, policy, salt, created_at) FROM stdin;
default	{}	\\x14603bbd7e2344a990ccdb73bdd7487d	2026-12-30 05:23:03.792815+00
acme	{"time_zone": "Asia/Shanghai", "vocabulary": {"predicates": [{"many": true, "name": "seat", "type": "FACT_TYPE_PREFERENCE", "description": "A seat"}]}, "templates_en": {"memories": "Acme knows:\\n{memories}"}, "templates_zh": {"session": "刚才：\\n{turns}"}}	\\x772fafd6d38d44368a253f014ab4f1ab	2026-12-30 05:23:07.412764+00
bank	{"activation": "ACTIVATION_REVIEWED", "candidate_days": 7.0, "episode_retention_days": 90.0}	\\xede7baa284724de2aaf3d2b7e1dee210	2026-12-30 05:23:07.422939+00
\.
COPY tiermem.tombstones (owner_id, seq, version, kind) FROM stdin;
8961136917000910190	38	43	relationship
8961136917000910190	32	52	profile
8961136917000910190	34	53	profile
9144156382925215753	11	21	fact
9144156382925215753	14	24	fact
9144156382925215753	28	32	relationship
9144156382925215753	30	33	relationship
9144156382925215753	26	35	profile
9144156382925215753	37	39	event
\.
COPY tiermem.users (tenant, user_id, owner_id, created_at) FROM stdin;
acme	ada	3947982498573214742	2026-12-30 05:23:07.472669+00
acme	李雷	2476779168110266009	2026-12-30 05:23:07.95527+00
acme	kim	8961136917000910190	2026-12-30 05:23:09.181999+00
acme	diets	1711080417997268105	2026-12-30 05:23:09.372942+00
acme	forgetful	9144156382925215753	2026-12-30 05:23:09.73278+00
acme	private	7221694883951494659	2026-12-30 05:23:09.982592+00
bank	bo	600802589406037356	2026-12-30 05:23:10.183042+00
acme	waiting	2771656098290570051	2026-12-30 05:23:10.468523+00
\.
SELECT pg_catalog.setval('shop.catalogs_catalog_seq', 1, true);
SELECT pg_catalog.setval('tiermem.api_keys_position_seq', 5, true);
SELECT pg_catalog.setval('tiermem.audit_seq_seq', 23, true);
ALTER TABLE ONLY shop.catalogs
    ADD CONSTRAINT catalogs_pkey PRIMARY KEY (catalog);
ALTER TABLE ONLY shop.catalogs
    ADD CONSTRAINT catalogs_tenant_key UNIQUE (tenant);
ALTER TABLE ONLY shop.categories
    ADD CONSTRAINT categories_pkey PRIMARY KEY (catalog, name);
ALTER TABLE ONLY shop.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY shop.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (catalog, id);
ALTER TABLE ONLY shop.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (catalog, call, request_id);
ALTER TABLE ONLY tiermem.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tiermem.api_keys
    ADD CONSTRAINT api_keys_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY tiermem.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.events
    ADD CONSTRAINT events_owner_id_session_id_scope_key UNIQUE (owner_id, session_id, scope);
ALTER TABLE ONLY tiermem.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.facts
    ADD CONSTRAINT facts_owner_id_id_key UNIQUE (owner_id, id);
ALTER TABLE ONLY tiermem.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (salt);
ALTER TABLE ONLY tiermem.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (owner_id, kind);
ALTER TABLE ONLY tiermem.messages
    ADD CONSTRAINT messages_owner_id_session_id_message_id_key UNIQUE (owner_id, session_id, message_id);
ALTER TABLE ONLY tiermem.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);
ALTER TABLE ONLY tiermem.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (owner_id);
ALTER TABLE ONLY tiermem.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (owner_id, identity);
ALTER TABLE ONLY tiermem.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (tenant, user_hash);
ALTER TABLE ONLY tiermem.relationships
    ADD CONSTRAINT relationships_owner_id_from_identity_to_identity_scope_key UNIQUE (owner_id, from_identity, to_identity, scope);
ALTER TABLE ONLY tiermem.relationships
    ADD CONSTRAINT relationships_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (owner_id, tenant, method, request_id);
ALTER TABLE ONLY tiermem.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (owner_id, session_id);
ALTER TABLE ONLY tiermem.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.sources
    ADD CONSTRAINT sources_owner_id_entity_seq_message_seq_key UNIQUE (owner_id, entity_seq, message_seq);
ALTER TABLE ONLY tiermem.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.spent_ids
    ADD CONSTRAINT spent_ids_pkey PRIMARY KEY (owner_id, id);
ALTER TABLE ONLY tiermem.statements
    ADD CONSTRAINT statements_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tiermem.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (owner_id, seq);
ALTER TABLE ONLY tiermem.users
    ADD CONSTRAINT users_owner_id_key UNIQUE (owner_id);
ALTER TABLE ONLY tiermem.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (tenant, user_id);
CREATE INDEX products_by_word ON shop.products USING gin (words) WITH (gin_pending_list_limit='512');
CREATE INDEX requests_by_age ON shop.requests USING btree (catalog, made_at);
CREATE INDEX api_keys_tenant_position_idx ON tiermem.api_keys USING btree (tenant, "position");
CREATE INDEX audit_tenant_seq_idx ON tiermem.audit USING btree (tenant, seq);
CREATE INDEX audit_tenant_user_hash_seq_idx ON tiermem.audit USING btree (tenant, user_hash, seq);
CREATE INDEX changes_owner_id_entity_id_seq_idx ON tiermem.changes USING btree (owner_id, entity_id, seq);
CREATE INDEX changes_owner_id_id_idx ON tiermem.changes USING btree (owner_id, id);
CREATE UNIQUE INDEX each_value_active_once ON tiermem.facts USING btree (owner_id, subject, predicate, scope, md5(value_key)) WHERE (status = 'active'::text);
CREATE INDEX events_owner_id_id_idx ON tiermem.events USING btree (owner_id, id);
CREATE INDEX events_owner_id_occurred_at_id_idx ON tiermem.events USING btree (owner_id, occurred_at, id);
CREATE INDEX events_owner_id_version_idx ON tiermem.events USING btree (owner_id, version);
CREATE INDEX facts_id_idx ON tiermem.facts USING btree (id);
CREATE INDEX facts_owner_id_subject_predicate_scope_md5_idx ON tiermem.facts USING btree (owner_id, subject, predicate, scope, md5(value_key));
CREATE INDEX facts_owner_id_version_idx ON tiermem.facts USING btree (owner_id, version);
CREATE INDEX jobs_kind_due_at_idx ON tiermem.jobs USING btree (kind, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX messages_owner_id_session_id_forgotten_at_idx ON tiermem.messages USING btree (owner_id, session_id, forgotten_at) WHERE (forgotten_at IS NOT NULL);
CREATE INDEX messages_owner_id_session_id_seq_idx ON tiermem.messages USING btree (owner_id, session_id, seq);
CREATE INDEX messages_owner_id_version_idx ON tiermem.messages USING btree (owner_id, version);
CREATE UNIQUE INDEX one_active_value ON tiermem.facts USING btree (owner_id, subject, predicate, scope) WHERE (single AND (status = 'active'::text));
CREATE UNIQUE INDEX one_piece_of_evidence ON tiermem.statements USING btree (owner_id, message_seq, subject, predicate, kind, md5(value_key));
CREATE INDEX owners_tenant_idx ON tiermem.owners USING btree (tenant);
CREATE INDEX profiles_owner_id_id_idx ON tiermem.profiles USING btree (owner_id, id);
CREATE INDEX profiles_owner_id_seq_idx ON tiermem.profiles USING btree (owner_id, seq);
CREATE INDEX profiles_owner_id_version_idx ON tiermem.profiles USING btree (owner_id, version);
CREATE INDEX relationships_owner_id_id_idx ON tiermem.relationships USING btree (owner_id, id);
CREATE INDEX relationships_owner_id_to_identity_idx ON tiermem.relationships USING btree (owner_id, to_identity);
CREATE INDEX relationships_owner_id_version_idx ON tiermem.relationships USING btree (owner_id, version);
CREATE INDEX requests_owner_id_created_at_idx ON tiermem.requests USING btree (owner_id, created_at);
CREATE INDEX review_queue ON tiermem.facts USING btree (decide_by, id) WHERE (status = 'verified'::text);
CREATE INDEX sessions_owner_id_extract_at_seq_idx ON tiermem.sessions USING btree (owner_id, extract_at, seq) WHERE (extract_at IS NOT NULL);
CREATE INDEX sessions_owner_id_seq_idx ON tiermem.sessions USING btree (owner_id, seq);
CREATE INDEX sources_owner_id_id_idx ON tiermem.sources USING btree (owner_id, id);
CREATE INDEX sources_owner_id_message_seq_idx ON tiermem.sources USING btree (owner_id, message_seq);
CREATE INDEX standing ON tiermem.facts USING btree (owner_id) WHERE ((type = 'constraint'::text) OR (predicate = ANY (ARRAY['reply_style'::text, 'allergy'::text, 'diet'::text, 'constraint'::text])));
CREATE INDEX statements_owner_id_fact_seq_seq_idx ON tiermem.statements USING btree (owner_id, fact_seq, seq);
CREATE UNIQUE INDEX statements_owner_id_id_idx ON tiermem.statements USING btree (owner_id, id);
CREATE INDEX statements_owner_id_subject_predicate_scope_md5_idx ON tiermem.statements USING btree (owner_id, subject, predicate, scope, md5(value_key));
CREATE INDEX tombstones_owner_id_version_idx ON tiermem.tombstones USING btree (owner_id, version);
ALTER TABLE ONLY tiermem.api_keys
    ADD CONSTRAINT api_keys_tenant_fkey FOREIGN KEY (tenant) REFERENCES tiermem.tenants(id);
ALTER TABLE ONLY tiermem.changes
    ADD CONSTRAINT changes_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.events
    ADD CONSTRAINT events_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.facts
    ADD CONSTRAINT facts_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.messages
    ADD CONSTRAINT messages_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.owners
    ADD CONSTRAINT owners_tenant_fkey FOREIGN KEY (tenant) REFERENCES tiermem.tenants(id);
ALTER TABLE ONLY tiermem.profiles
    ADD CONSTRAINT profiles_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.refusals
    ADD CONSTRAINT refusals_tenant_fkey FOREIGN KEY (tenant) REFERENCES tiermem.tenants(id);
ALTER TABLE ONLY tiermem.relationships
    ADD CONSTRAINT relationships_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.relationships
    ADD CONSTRAINT relationships_owner_id_from_identity_fkey FOREIGN KEY (owner_id, from_identity) REFERENCES tiermem.profiles(owner_id, identity);
ALTER TABLE ONLY tiermem.relationships
    ADD CONSTRAINT relationships_owner_id_to_identity_fkey FOREIGN KEY (owner_id, to_identity) REFERENCES tiermem.profiles(owner_id, identity);
ALTER TABLE ONLY tiermem.sessions
    ADD CONSTRAINT sessions_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.snapshots
    ADD CONSTRAINT snapshots_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.sources
    ADD CONSTRAINT sources_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.sources
    ADD CONSTRAINT sources_owner_id_message_seq_fkey FOREIGN KEY (owner_id, message_seq) REFERENCES tiermem.messages(owner_id, seq);
ALTER TABLE ONLY tiermem.spent_ids
    ADD CONSTRAINT spent_ids_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.statements
    ADD CONSTRAINT statements_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.statements
    ADD CONSTRAINT statements_owner_id_message_seq_fkey FOREIGN KEY (owner_id, message_seq) REFERENCES tiermem.messages(owner_id, seq);
ALTER TABLE ONLY tiermem.statements
    ADD CONSTRAINT statements_owner_id_subject_fkey FOREIGN KEY (owner_id, subject) REFERENCES tiermem.profiles(owner_id, identity);
ALTER TABLE ONLY tiermem.tombstones
    ADD CONSTRAINT tombstones_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES tiermem.owners(owner_id) ON DELETE CASCADE;
ALTER TABLE ONLY tiermem.users
    ADD CONSTRAINT users_tenant_fkey FOREIGN KEY (tenant) REFERENCES tiermem.tenants(id);
