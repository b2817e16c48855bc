BEGIN TRANSACTION;
CREATE TABLE adjustments (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	points INTEGER NOT NULL, 
	reason VARCHAR NOT NULL, 
	import_id INTEGER, 
	CONSTRAINT pk_adjustments PRIMARY KEY (id), 
	CONSTRAINT fk_adjustments_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "adjustments" VALUES(1,3,'2025-06-15',3,'testing',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE athletes (
	espn_id VARCHAR NOT NULL, 
	born DATE, 
	fighter_id VARCHAR, 
	CONSTRAINT pk_athletes PRIMARY KEY (espn_id)
);
INSERT INTO "athletes" VALUES('809922644018081','1993-07-21','20635bc2747a83a1');
INSERT INTO "athletes" VALUES('985178403996863','1996-03-31','fdba3627008084bf');
INSERT INTO "athletes" VALUES('609778595772139','1997-10-08','8e250f537224b6eb');
INSERT INTO "athletes" VALUES('679016719601355','1994-07-28','f50592859be3cecb');
INSERT INTO "athletes" VALUES('106871158537151','1999-01-01','d4adb780e04d7bbf');
INSERT INTO "athletes" VALUES('568764138029956','1999-08-02','8574ea5718908384');
INSERT INTO "athletes" VALUES('949632253101176','1996-03-16','502130994d718478');
INSERT INTO "athletes" VALUES('500204557637101','1996-08-27','117aa4c34f3095ed');
INSERT INTO "athletes" VALUES('405751881643904','1998-10-02','5157e579ed563780');
INSERT INTO "athletes" VALUES('639403302840203','1994-05-01','6f84537670ff678b');
INSERT INTO "athletes" VALUES('971213879736136','1998-09-19','085aa1a1304ff748');
INSERT INTO "athletes" VALUES('217406184412296','1995-07-08','3b782686e0f15488');
INSERT INTO "athletes" VALUES('997713407143996','1994-05-04','29b772fe6f44f03c');
INSERT INTO "athletes" VALUES('103692039864206','1996-12-06','8a196c15af1d3f8e');
INSERT INTO "athletes" VALUES('922435400278857','1992-08-14','1996edaf7b682349');
INSERT INTO "athletes" VALUES('685126135852028','1991-10-22','05132caf4af8abfc');
CREATE TABLE bouts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	event_id INTEGER NOT NULL, 
	league_id BIGINT, 
	espn_id VARCHAR, 
	fight_id VARCHAR, 
	first_name VARCHAR NOT NULL, 
	second_name VARCHAR NOT NULL, 
	first_espn_id VARCHAR, 
	second_espn_id VARCHAR, 
	first_id VARCHAR, 
	second_id VARCHAR, 
	division VARCHAR NOT NULL, 
	title BOOLEAN NOT NULL, 
	rounds INTEGER NOT NULL, 
	segment VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	market_first DOUBLE, 
	missing_since DATETIME, 
	missing_replies INTEGER NOT NULL, 
	waiting_for VARCHAR NOT NULL, 
	source VARCHAR, 
	settled_at DATETIME, 
	heard JSON NOT NULL, 
	state VARCHAR DEFAULT 'booked' NOT NULL, began_at DATETIME, result VARCHAR, stage VARCHAR, period INTEGER DEFAULT '0' NOT NULL, end_seconds INTEGER, detail VARCHAR DEFAULT '' NOT NULL, judges VARCHAR DEFAULT '' NOT NULL, builds JSON, method_prices JSON, 
	CONSTRAINT fk_bouts_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE, 
	CONSTRAINT fk_bouts_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE
);
INSERT INTO "bouts" VALUES(1,1,NULL,'900000002',NULL,'Matteo Quilletti','Vikram Kovovic','809922644018081','985178403996863','20635bc2747a83a1','fdba3627008084bf','Welterweight',1,5,'main',1,'2025-06-14 23:00:00.000000',3.64287478389725860594e-01,NULL,0,'','espn','2025-06-15 01:05:00.000000','{"espn": "0-ko-2"}','settled','2025-06-15 00:25:00.000000','0-ko-2','round',2,300,'Unanimous','49-46 48-47 48-47','[{"born": "1993-07-21", "height_in": 74.0, "reach_in": 74.0, "stance": "Orthodox"}, {"born": "1996-03-31", "height_in": 69.0, "reach_in": 72.0, "stance": "Southpaw"}]','[13.41, 7.98, 4.220000000000001, 2.79, 8.55, 3.48]');
INSERT INTO "bouts" VALUES(2,1,NULL,'900000003',NULL,'Wendell Fairberg','Bruno Salgueiro','609778595772139','679016719601355','8e250f537224b6eb','f50592859be3cecb','Flyweight',0,3,'main',2,'2025-06-14 23:00:00.000000',5.02225882562435943512e-01,NULL,0,'','espn','2025-06-15 00:25:00.000000','{"espn": "1-dec-"}','settled','2025-06-14 23:57:00.000000','1-dec-','round',3,NULL,'Unanimous','28-29 28-29 28-29','[{"born": "1997-10-08", "height_in": 66.0, "reach_in": 65.0, "stance": "Orthodox"}, {"born": "1994-07-28", "height_in": 65.0, "reach_in": 65.0, "stance": "Orthodox"}]','[27.67, 10.3, 2.13, 5.93, 49.68, 2.45]');
INSERT INTO "bouts" VALUES(3,1,NULL,'900000004',NULL,'Ulises Hartetti','Fintan Fairmont','106871158537151','568764138029956','d4adb780e04d7bbf','8574ea5718908384','Bantamweight',0,3,'main',3,'2025-06-14 23:00:00.000000',4.53266645826820857578e-01,NULL,0,'','espn','2025-06-14 23:57:00.000000','{"espn": "0-sub-1"}','settled','2025-06-14 23:28:00.000000','0-sub-1','round',1,300,'Unanimous','29-28 29-28 30-27','[{"born": "1999-01-01", "height_in": 68.0, "reach_in": 66.0, "stance": "Switch"}, {"born": "1999-08-02", "height_in": 70.0, "reach_in": 75.0, "stance": "Orthodox"}]','[32.129999999999995, 10.46, 2.3899999999999997, 12.06, 59.86, 1.8]');
INSERT INTO "bouts" VALUES(4,1,NULL,'900000005',NULL,'Kofi Pellstead','Hideo Torwick-Toranov','949632253101176','500204557637101','502130994d718478','117aa4c34f3095ed','Middleweight',0,3,'main',4,'2025-06-14 23:00:00.000000',3.89326209895137720362e-01,NULL,0,'','espn','2025-06-14 23:28:00.000000','{"espn": "0-dec-"}','settled','2025-06-14 23:08:00.000000','0-dec-','break',3,NULL,'Unanimous','30-27 29-28 30-27','[{"born": "1996-03-16", "height_in": 72.0, "reach_in": 75.0, "stance": "Orthodox"}, {"born": "1996-08-27", "height_in": 74.0, "reach_in": 78.0, "stance": "Orthodox"}]','[24.24, 20.94, 2.65, 15.93, 10.56, 1.7352941176470589]');
INSERT INTO "bouts" VALUES(5,2,NULL,'900000007',NULL,'Vikram Torholm','Rafiq Bramwood','405751881643904','639403302840203','5157e579ed563780','6f84537670ff678b','Lightweight',0,5,'main',1,'2025-06-28 23:00:00.000000',NULL,NULL,0,'',NULL,NULL,'{}','booked',NULL,NULL,NULL,0,NULL,'','','[{"born": "1998-10-02", "height_in": 73.0, "reach_in": 75.0, "stance": "Southpaw"}, {"born": "1994-05-01", "height_in": 71.0, "reach_in": 73.0, "stance": "Orthodox"}]',NULL);
INSERT INTO "bouts" VALUES(6,2,NULL,'900000008',NULL,'Matteo Oakmere','Rafiq Kestgate','971213879736136','217406184412296','085aa1a1304ff748','3b782686e0f15488','Light Heavyweight',0,3,'main',2,'2025-06-28 23:00:00.000000',NULL,NULL,0,'',NULL,NULL,'{}','booked',NULL,NULL,NULL,0,NULL,'','','[{"born": "1998-09-19", "height_in": 74.0, "reach_in": 73.0, "stance": "Orthodox"}, {"born": "1995-07-08", "height_in": 75.0, "reach_in": 74.0, "stance": "Orthodox"}]',NULL);
INSERT INTO "bouts" VALUES(7,2,NULL,'900000009',NULL,'Gunnar Bjørwick','Kofi Hartovic','997713407143996','103692039864206','29b772fe6f44f03c','8a196c15af1d3f8e','Featherweight',0,3,'main',3,'2025-06-28 23:00:00.000000',NULL,NULL,0,'',NULL,NULL,'{}','booked',NULL,NULL,NULL,0,NULL,'','','[{"born": "1994-05-04", "height_in": 70.0, "reach_in": 70.0, "stance": "Orthodox"}, {"born": "1996-12-06", "height_in": 73.0, "reach_in": 76.0, "stance": "Orthodox"}]',NULL);
INSERT INTO "bouts" VALUES(8,2,NULL,'900000010',NULL,'Beatriz Marlanov','Saskia Ravenández','922435400278857','685126135852028','1996edaf7b682349','05132caf4af8abfc','Women''s Bantamweight',0,3,'main',4,'2025-06-28 23:00:00.000000',NULL,NULL,0,'',NULL,NULL,'{}','booked',NULL,NULL,NULL,0,NULL,'','','[{"born": "1992-08-14", "height_in": 67.0, "reach_in": 67.0, "stance": "Orthodox"}, {"born": "1991-10-22", "height_in": 67.0, "reach_in": 66.0, "stance": "Southpaw"}]',NULL);
INSERT INTO "bouts" VALUES(9,3,1456074443980800019,NULL,'855dfd78c949820f','Bartek Fairgate','Tobias Caldridge',NULL,NULL,'23506cc456911ca3','65ddd87a5e0736ac','Lightweight',0,3,'prelims',9,'2025-01-11 17:00:00.000000',NULL,NULL,0,'','mirror',NULL,'{"mirror": "0-sub-1"}','settled','2025-01-11 17:00:00.000000','0-sub-1',NULL,0,NULL,'','',NULL,NULL);
INSERT INTO "bouts" VALUES(10,3,1456074443980800019,NULL,'0ff523cb7d3d385a','Fintan Fairmont','Adão Gallley',NULL,NULL,'8574ea5718908384','0770574ccd431c28','Bantamweight',0,3,'prelims',8,'2025-01-11 17:00:00.000000',NULL,NULL,0,'','mirror',NULL,'{"mirror": "0-sub-1"}','settled','2025-01-11 17:00:00.000000','0-sub-1',NULL,0,NULL,'','',NULL,NULL);
INSERT INTO "bouts" VALUES(11,2,1456074443980800019,NULL,NULL,'Hal Handmade','Ned Newcomer',NULL,NULL,NULL,NULL,'',0,3,'main',5,'2025-06-28 23:00:00.000000',NULL,NULL,0,'',NULL,NULL,'{}','booked',NULL,NULL,NULL,0,NULL,'','',NULL,NULL);
CREATE TABLE careers (
	espn_id VARCHAR NOT NULL, 
	facts VARCHAR NOT NULL, 
	CONSTRAINT pk_careers PRIMARY KEY (espn_id)
);
INSERT INTO "careers" VALUES('809922644018081','{"as_of":"2025-06-15","record":{"wins":22,"losses":6,"draws":0,"ko":[3,2],"sub":[7,0]},"fights":[{"day":"2025-06-14","result":"win","opponent":"Vikram Kovovic","event":"Fiction Night 207","method":"ko","decision":"","round":2},{"day":"2024-12-28","result":"win","opponent":"Vikram Kovovic","event":"Fiction Night 195","method":"sub","decision":"","round":4},{"day":"2024-06-29","result":"win","opponent":"Osric Torwick","event":"Fiction Night 182","method":"dec","decision":"Unanimous","round":3},{"day":"2024-01-13","result":"win","opponent":"Joaquín Galletti","event":"Fiction Night 170","method":"dec","decision":"Unanimous","round":3},{"day":"2023-07-15","result":"loss","opponent":"Nikolai Stoneridge","event":"Fiction Night 157","method":"dec","decision":"Unanimous","round":3},{"day":"2023-01-28","result":"loss","opponent":"Zoltán Zabwood","event":"Fiction Night 145","method":"dec","decision":"Unanimous","round":3},{"day":"2022-07-02","result":"win","opponent":"Fintan Torández","event":"Fiction Night 130","method":"dec","decision":"Unanimous","round":3},{"day":"2022-02-26","result":"loss","opponent":"Nikolai Ravencroft","event":"Fiction Night 121","method":"ko","decision":"","round":2}],"nickname":"Cold Front","gym":"Клуб Северный Ветер","country":"Brazil","born":"1993-07-21","height_in":74.0,"reach_in":74.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('985178403996863','{"as_of":"2025-06-15","record":{"wins":9,"losses":4,"draws":0,"ko":[4,1],"sub":[2,3]},"fights":[{"day":"2025-06-14","result":"loss","opponent":"Matteo Quilletti","event":"Fiction Night 207","method":"ko","decision":"","round":2},{"day":"2024-12-28","result":"loss","opponent":"Matteo Quilletti","event":"Fiction Night 195","method":"sub","decision":"","round":4},{"day":"2024-06-15","result":"win","opponent":"Boris Dunstrand","event":"Fiction Night 181","method":"ko","decision":"","round":3},{"day":"2024-01-13","result":"loss","opponent":"Zoltán Zabwood","event":"Fiction Night 170","method":"sub","decision":"","round":1},{"day":"2023-06-17","result":"win","opponent":"Ezra Northmere","event":"Fiction Night 155","method":"dec","decision":"Split","round":3},{"day":"2023-01-14","result":"win","opponent":"Fintan Torández","event":"Fiction Night 144","method":"sub","decision":"","round":2},{"day":"2022-08-13","result":"loss","opponent":"Osric Oakford","event":"Fiction Night 133","method":"sub","decision":"","round":1},{"day":"2022-03-26","result":"win","opponent":"Lazlo Vasmere","event":"Fiction Night 123","method":"dec","decision":"Split","round":3}],"nickname":"The Kettle","gym":"Клуб Северный Ветер","country":"Ireland","born":"1996-03-31","height_in":69.0,"reach_in":72.0,"stance":"Southpaw"}');
INSERT INTO "careers" VALUES('609778595772139','{"as_of":"2025-06-15","record":{"wins":7,"losses":1,"draws":0,"ko":[2,0],"sub":[2,0]},"fights":[{"day":"2025-06-14","result":"loss","opponent":"Bruno Salgueiro","event":"Fiction Night 207","method":"dec","decision":"Unanimous","round":3},{"day":"2024-11-30","result":"win","opponent":"Fintan Torstead","event":"Taifun 53","method":"ko","decision":"","round":3},{"day":"2024-08-24","result":"win","opponent":"Yusuf Kovández","event":"Harbour FC 48","method":"dec","decision":"Unanimous","round":3},{"day":"2024-02-24","result":"win","opponent":"Émile Kovwood","event":"Harbour FC 36","method":"sub","decision":"","round":2},{"day":"2023-10-07","result":"win","opponent":"Ansel Hartmont","event":"Cage Kings 32","method":"dec","decision":"Unanimous","round":3},{"day":"2023-05-20","result":"win","opponent":"Wendell Wickley","event":"Great Northern Plains Fighting Championship 25","method":"ko","decision":"","round":1},{"day":"2023-01-28","result":"win","opponent":"Dashiell Wicketti","event":"Great Northern Plains Fighting Championship 17","method":"sub","decision":"","round":3},{"day":"2022-08-27","result":"win","opponent":"Zoltán Blackstead","event":"Harbour FC 8","method":"dec","decision":"Unanimous","round":3}],"nickname":"Pocket Thunder","gym":"Ironbark MMA","country":"Kazakhstan","born":"1997-10-08","height_in":66.0,"reach_in":65.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('679016719601355','{"as_of":"2025-06-15","record":{"wins":16,"losses":11,"draws":1,"ko":[6,2],"sub":[3,3]},"fights":[{"day":"2025-06-14","result":"win","opponent":"Wendell Fairberg","event":"Fiction Night 207","method":"dec","decision":"Unanimous","round":3},{"day":"2024-10-05","result":"win","opponent":"Caspian Larkgate","event":"Fiction Night 189","method":"dec","decision":"Split","round":3},{"day":"2024-03-23","result":"loss","opponent":"Caspian Elderstead","event":"Fiction Night 175","method":"sub","decision":"","round":2},{"day":"2023-12-02","result":"win","opponent":"Émile Northford","event":"Fiction Night 167","method":"ko","decision":"","round":2},{"day":"2023-04-08","result":"loss","opponent":"Boris Underholm","event":"Fiction Night 150","method":"ko","decision":"","round":1},{"day":"2022-07-30","result":"win","opponent":"Bartek Bjørstead","event":"Fiction Night 132","method":"dec","decision":"Unanimous","round":3},{"day":"2022-03-26","result":"loss","opponent":"Wendell Larkberg","event":"Fiction Night 123","method":"dec","decision":"Unanimous","round":3},{"day":"2021-10-09","result":"loss","opponent":"Matteo O''Kelwick","event":"Fiction Night 111","method":"dec","decision":"Split","round":3}],"nickname":"","gym":"Клуб Северный Ветер","country":"Japan","born":"1994-07-28","height_in":65.0,"reach_in":65.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('106871158537151','{"as_of":"2025-06-15","record":{"wins":12,"losses":5,"draws":0,"ko":[3,3],"sub":[5,0]},"fights":[{"day":"2025-06-14","result":"win","opponent":"Fintan Fairmont","event":"Fiction Night 207","method":"sub","decision":"","round":1},{"day":"2025-02-08","result":"win","opponent":"Osric Ravenwick","event":"Fiction Night 198","method":"dec","decision":"Unanimous","round":3},{"day":"2024-08-24","result":"loss","opponent":"Émile Kestley","event":"Fiction Night 186","method":"ko","decision":"","round":2},{"day":"2024-04-06","result":"win","opponent":"Dashiell Stoneford","event":"Fiction Night 176","method":"dec","decision":"Unanimous","round":5},{"day":"2023-11-04","result":"win","opponent":"Ezra Marlcroft","event":"Fiction Night 165","method":"sub","decision":"","round":3},{"day":"2023-03-25","result":"loss","opponent":"Farid Kovetti","event":"Fiction Night 149","method":"ko","decision":"","round":2},{"day":"2022-11-05","result":"win","opponent":"Xavi Caldberg","event":"Great Northern Plains Fighting Championship 78","method":"sub","decision":"","round":2},{"day":"2022-05-14","result":"win","opponent":"Ezra Hartski","event":"Cage Kings 70","method":"ko","decision":"","round":2}],"nickname":"Pocket Thunder","gym":"Ironbark MMA","country":"Brazil","born":"1999-01-01","height_in":68.0,"reach_in":66.0,"stance":"Switch"}');
INSERT INTO "careers" VALUES('568764138029956','{"as_of":"2025-06-15","record":{"wins":7,"losses":5,"draws":0,"ko":[1,0],"sub":[4,4]},"fights":[{"day":"2025-06-14","result":"loss","opponent":"Ulises Hartetti","event":"Fiction Night 207","method":"sub","decision":"","round":1},{"day":"2025-01-11","result":"win","opponent":"Adão Gallley","event":"Fiction Night 196","method":"sub","decision":"","round":1},{"day":"2024-08-10","result":"loss","opponent":"Quentin Oakwood","event":"Fiction Night 185","method":"sub","decision":"","round":1},{"day":"2024-02-10","result":"win","opponent":"Caspian Kovwood","event":"Fiction Night 172","method":"dec","decision":"Unanimous","round":3},{"day":"2023-08-26","result":"loss","opponent":"Quentin Oakwood","event":"Fiction Night 160","method":"sub","decision":"","round":3},{"day":"2022-11-19","result":"win","opponent":"Ezra Marlcroft","event":"Fiction Night 140","method":"sub","decision":"","round":3},{"day":"2022-05-21","result":"win","opponent":"Xavi Valeridge","event":"Fiction Night 127","method":"dec","decision":"Unanimous","round":3},{"day":"2021-12-25","result":"loss","opponent":"Émile Dunridge","event":"Harbour FC 40","method":"dec","decision":"Unanimous","round":3}],"nickname":"Last Orders","gym":"Academia Tempestade","country":"Brazil","born":"1999-08-02","height_in":70.0,"reach_in":75.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('949632253101176','{"as_of":"2025-06-15","record":{"wins":17,"losses":3,"draws":0,"ko":[4,1],"sub":[3,1]},"fights":[{"day":"2025-06-14","result":"win","opponent":"Hideo Torwick-Toranov","event":"Fiction Night 207","method":"dec","decision":"Unanimous","round":3},{"day":"2025-02-22","result":"win","opponent":"Ulises Wickridge","event":"Fiction Night 199","method":"dec","decision":"Split","round":3},{"day":"2024-11-02","result":"loss","opponent":"Hideo Stonewood","event":"Fiction Night 191","method":"dec","decision":"Unanimous","round":5},{"day":"2024-03-23","result":"win","opponent":"Bartek Brammere","event":"Fiction Night 175","method":"dec","decision":"Unanimous","round":3},{"day":"2023-07-29","result":"win","opponent":"Zoltán Ravenridge","event":"Fiction Night 158","method":"dec","decision":"Unanimous","round":3},{"day":"2023-01-14","result":"win","opponent":"Osric Kovley","event":"Fiction Night 144","method":"dec","decision":"Split","round":3},{"day":"2022-08-27","result":"loss","opponent":"Ulises Wickridge","event":"Fiction Night 134","method":"ko","decision":"","round":2},{"day":"2022-02-05","result":"win","opponent":"Søren Ravencroft","event":"Harbour FC 92","method":"sub","decision":"","round":2}],"nickname":"Tax Season","gym":"Клуб Северный Ветер","country":"Kazakhstan","born":"1996-03-16","height_in":72.0,"reach_in":75.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('500204557637101','{"as_of":"2025-06-15","record":{"wins":5,"losses":4,"draws":0,"ko":[2,1],"sub":[2,1]},"fights":[{"day":"2025-06-14","result":"loss","opponent":"Kofi Pellstead","event":"Fiction Night 207","method":"dec","decision":"Unanimous","round":3},{"day":"2025-01-25","result":"win","opponent":"Ulises Hartwood","event":"Fiction Night 197","method":"ko","decision":"","round":3},{"day":"2024-10-05","result":"loss","opponent":"Paolo Northovic","event":"Fiction Night 189","method":"dec","decision":"Unanimous","round":3},{"day":"2024-04-06","result":"loss","opponent":"Zoltán Pellcroft","event":"Fiction Night 176","method":"ko","decision":"","round":3},{"day":"2024-01-13","result":"win","opponent":"Ezra Larkgate","event":"Taifun 40","method":"dec","decision":"Unanimous","round":3},{"day":"2023-08-26","result":"win","opponent":"Joaquín Torgate","event":"Harbour FC 30","method":"sub","decision":"","round":2},{"day":"2023-02-11","result":"win","opponent":"Ansel Ravenovic","event":"Taifun 27","method":"sub","decision":"","round":3},{"day":"2022-11-05","result":"loss","opponent":"Caspian Gallovic","event":"Harbour FC 20","method":"sub","decision":"","round":3}],"nickname":"The Dentist''s Friend","gym":"","country":"Brazil","born":"1996-08-27","height_in":74.0,"reach_in":78.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('405751881643904','{"as_of":"2025-06-11","record":{"wins":11,"losses":3,"draws":0,"ko":[3,1],"sub":[2,0]},"fights":[{"day":"2025-02-08","result":"win","opponent":"Augustin Ironside","event":"Fiction Night 198","method":"dec","decision":"Unanimous","round":5},{"day":"2024-06-01","result":"win","opponent":"Ulises Dunstrand","event":"Fiction Night 180","method":"ko","decision":"","round":1},{"day":"2023-06-17","result":"win","opponent":"Lazlo Kovetti","event":"Fiction Night 155","method":"dec","decision":"Unanimous","round":5},{"day":"2023-01-28","result":"win","opponent":"Paolo Kovgate","event":"Fiction Night 145","method":"sub","decision":"","round":1},{"day":"2022-04-23","result":"win","opponent":"Émile Bramcroft","event":"Fiction Night 125","method":"dec","decision":"Unanimous","round":3},{"day":"2021-07-31","result":"loss","opponent":"Gunnar Elderwick","event":"Fiction Night 106","method":"dec","decision":"Unanimous","round":3},{"day":"2021-01-16","result":"loss","opponent":"Wendell Oaketti","event":"Fiction Night 92","method":"dec","decision":"Split","round":3},{"day":"2020-10-24","result":"win","opponent":"Quentin Zabridge","event":"Taifun 55","method":"sub","decision":"","round":2}],"nickname":"The Anvil","gym":"Ironbark MMA","country":"Kazakhstan","born":"1998-10-02","height_in":73.0,"reach_in":75.0,"stance":"Southpaw"}');
INSERT INTO "careers" VALUES('639403302840203','{"as_of":"2025-06-11","record":{"wins":18,"losses":6,"draws":1,"ko":[7,3],"sub":[3,1]},"fights":[{"day":"2024-12-14","result":"win","opponent":"Hideo Galletti","event":"Fiction Night 194","method":"ko","decision":"","round":2},{"day":"2024-07-27","result":"win","opponent":"Dashiell Gallwick","event":"Fiction Night 184","method":"dec","decision":"Unanimous","round":3},{"day":"2023-08-26","result":"win","opponent":"Rafiq Valewick","event":"Fiction Night 160","method":"dec","decision":"Unanimous","round":3},{"day":"2023-04-08","result":"loss","opponent":"Bartek Kestholm","event":"Fiction Night 150","method":"ko","decision":"","round":2},{"day":"2022-01-01","result":"win","opponent":"Adão Wickholm","event":"Fiction Night 117","method":"ko","decision":"","round":3},{"day":"2021-07-17","result":"win","opponent":"Augustin Ironside","event":"Fiction Night 105","method":"dec","decision":"Unanimous","round":3},{"day":"2020-10-10","result":"loss","opponent":"Gunnar Bjørski","event":"Fiction Night 85","method":"dec","decision":"Unanimous","round":3},{"day":"2020-03-14","result":"win","opponent":"Maximiliano Featherstonehaugh-Wojciechowski","event":"Fiction Night 70","method":"ko","decision":"","round":1}],"nickname":"Night Shift","gym":"Team Lighthouse","country":"Japan","born":"1994-05-01","height_in":71.0,"reach_in":73.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('971213879736136','{"as_of":"2025-06-11","record":{"wins":9,"losses":2,"draws":0,"ko":[5,1],"sub":[2,1]},"fights":[{"day":"2024-12-28","result":"win","opponent":"Fintan Caldwick","event":"Fiction Night 195","method":"dec","decision":"Unanimous","round":3},{"day":"2024-06-29","result":"win","opponent":"Paolo Stoneski","event":"Fiction Night 182","method":"ko","decision":"","round":1},{"day":"2024-03-30","result":"nc","opponent":"Ezra Caldstead","event":"Cage Kings 76","method":"","decision":"","round":2},{"day":"2023-09-30","result":"loss","opponent":"Zoltán Caldández","event":"Taifun 68","method":"ko","decision":"","round":1},{"day":"2023-06-10","result":"win","opponent":"Matteo Bramski","event":"Great Northern Plains Fighting Championship 61","method":"ko","decision":"","round":2},{"day":"2023-01-14","result":"win","opponent":"Ulises O''Kelández","event":"Great Northern Plains Fighting Championship 51","method":"ko","decision":"","round":3},{"day":"2022-09-17","result":"win","opponent":"Tobias Marlmont","event":"Great Northern Plains Fighting Championship 45","method":"dec","decision":"Unanimous","round":3},{"day":"2022-04-23","result":"win","opponent":"Boris Caldridge","event":"Great Northern Plains Fighting Championship 39","method":"ko","decision":"","round":3}],"nickname":"Bad Weather","gym":"Team Lighthouse","country":"Poland","born":"1998-09-19","height_in":74.0,"reach_in":73.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('217406184412296','{"as_of":"2025-06-11","record":{"wins":13,"losses":1,"draws":0,"ko":[3,0],"sub":[8,0]},"fights":[{"day":"2024-09-21","result":"win","opponent":"Rafiq Kovholm","event":"Fiction Night 188","method":"sub","decision":"","round":2},{"day":"2024-06-15","result":"win","opponent":"Boris Zabmont","event":"Fiction Night 181","method":"sub","decision":"","round":2},{"day":"2023-09-23","result":"win","opponent":"Boris Bramford","event":"Fiction Night 162","method":"sub","decision":"","round":1},{"day":"2022-07-30","result":"win","opponent":"Dmitri Kovmere","event":"Fiction Night 132","method":"sub","decision":"","round":2},{"day":"2021-10-23","result":"win","opponent":"Lazlo Marlwood","event":"Fiction Night 112","method":"dec","decision":"Split","round":3},{"day":"2021-04-24","result":"win","opponent":"Ansel Ravenberg","event":"Fiction Night 99","method":"sub","decision":"","round":1},{"day":"2021-01-16","result":"loss","opponent":"Rafiq Bjøranov","event":"Fiction Night 92","method":"dec","decision":"Unanimous","round":3},{"day":"2020-06-27","result":"win","opponent":"Quentin Hartford","event":"Harbour FC 55","method":"ko","decision":"","round":2}],"nickname":"","gym":"","country":"Japan","born":"1995-07-08","height_in":75.0,"reach_in":74.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('997713407143996','{"as_of":"2025-06-11","record":{"wins":6,"losses":1,"draws":1,"ko":[2,0],"sub":[2,0]},"fights":[{"day":"2024-11-02","result":"win","opponent":"Boris Blackstead","event":"Fiction Night 191","method":"dec","decision":"Split","round":3},{"day":"2024-01-13","result":"win","opponent":"Farid Oakmere","event":"Fiction Night 170","method":"sub","decision":"","round":1},{"day":"2023-08-26","result":"loss","opponent":"Dmitri Larkholm","event":"Cage Kings 44","method":"dec","decision":"Unanimous","round":3},{"day":"2023-04-01","result":"win","opponent":"Wendell Quillwick","event":"Taifun 40","method":"dec","decision":"Unanimous","round":3},{"day":"2022-10-22","result":"win","opponent":"Søren Yarley","event":"Taifun 32","method":"ko","decision":"","round":1},{"day":"2022-05-14","result":"win","opponent":"Bartek Yarski","event":"Great Northern Plains Fighting Championship 25","method":"ko","decision":"","round":2},{"day":"2022-01-01","result":"win","opponent":"Boris Kovley","event":"Harbour FC 16","method":"sub","decision":"","round":1},{"day":"2021-06-05","result":"draw","opponent":"Nikolai Zabwick","event":"Harbour FC 7","method":"dec","decision":"Unanimous","round":3}],"nickname":"","gym":"The Old Tram Depot Boxing, Wrestling and Jiu-Jitsu Academy","country":"Democratic Republic of the Congo","born":"1994-05-04","height_in":70.0,"reach_in":70.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('103692039864206','{"as_of":"2025-06-11","record":{"wins":15,"losses":3,"draws":1,"ko":[3,2],"sub":[2,0]},"fights":[{"day":"2024-11-16","result":"win","opponent":"Bartek O''Kelwood","event":"Fiction Night 192","method":"dec","decision":"Unanimous","round":3},{"day":"2024-02-10","result":"win","opponent":"Gunnar Drácroft","event":"Fiction Night 172","method":"dec","decision":"Unanimous","round":3},{"day":"2023-09-23","result":"win","opponent":"Bartek Kovanov","event":"Fiction Night 162","method":"dec","decision":"Unanimous","round":3},{"day":"2023-03-25","result":"loss","opponent":"Lazlo Kovridge","event":"Fiction Night 149","method":"ko","decision":"","round":1},{"day":"2022-12-03","result":"win","opponent":"Fintan Thornberg","event":"Fiction Night 141","method":"dec","decision":"Split","round":3},{"day":"2022-06-04","result":"win","opponent":"Xavi Wickley","event":"Fiction Night 128","method":"ko","decision":"","round":1},{"day":"2022-01-15","result":"win","opponent":"Adão Dráández","event":"Fiction Night 118","method":"dec","decision":"Unanimous","round":3},{"day":"2021-06-05","result":"win","opponent":"Dmitri Pellmere","event":"Fiction Night 102","method":"dec","decision":"Unanimous","round":3}],"nickname":"Sunday Punch","gym":"The Old Tram Depot Boxing, Wrestling and Jiu-Jitsu Academy","country":"USA","born":"1996-12-06","height_in":73.0,"reach_in":76.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('922435400278857','{"as_of":"2025-06-11","record":{"wins":12,"losses":5,"draws":0,"ko":[3,0],"sub":[4,1]},"fights":[{"day":"2024-09-21","result":"loss","opponent":"Jolene Oakholm","event":"Fiction Night 188","method":"dec","decision":"Unanimous","round":3},{"day":"2023-07-01","result":"win","opponent":"Ximena Wicketti","event":"Fiction Night 156","method":"dec","decision":"Split","round":5},{"day":"2023-01-28","result":"win","opponent":"Maren Gallmont","event":"Fiction Night 145","method":"dec","decision":"Split","round":3},{"day":"2022-07-30","result":"win","opponent":"Elif Quillwood","event":"Fiction Night 132","method":"ko","decision":"","round":2},{"day":"2022-02-12","result":"win","opponent":"Oona Marlmont","event":"Fiction Night 120","method":"dec","decision":"Unanimous","round":3},{"day":"2021-08-28","result":"win","opponent":"Ursula Kovgate","event":"Fiction Night 108","method":"sub","decision":"","round":2},{"day":"2021-05-22","result":"loss","opponent":"Wren Northridge","event":"Fiction Night 101","method":"dec","decision":"Unanimous","round":3},{"day":"2020-12-05","result":"win","opponent":"Ximena Wicketti","event":"Fiction Night 89","method":"sub","decision":"","round":2}],"nickname":"","gym":"Ironbark MMA","country":"Brazil","born":"1992-08-14","height_in":67.0,"reach_in":67.0,"stance":"Orthodox"}');
INSERT INTO "careers" VALUES('685126135852028','{"as_of":"2025-06-11","record":{"wins":11,"losses":11,"draws":0,"ko":[6,2],"sub":[2,3]},"fights":[{"day":"2024-10-19","result":"loss","opponent":"Lucía Ashholm","event":"Fiction Night 190","method":"sub","decision":"","round":1},{"day":"2024-04-06","result":"win","opponent":"Zofia Mülstrand","event":"Fiction Night 176","method":"sub","decision":"","round":2},{"day":"2023-10-21","result":"loss","opponent":"Calla Vasgate","event":"Fiction Night 164","method":"dec","decision":"Unanimous","round":3},{"day":"2023-04-22","result":"win","opponent":"Elif Quillwood","event":"Fiction Night 151","method":"ko","decision":"","round":1},{"day":"2022-12-31","result":"loss","opponent":"Greta Torford","event":"Fiction Night 143","method":"dec","decision":"Unanimous","round":3},{"day":"2022-09-10","result":"loss","opponent":"Ximena Wicketti","event":"Fiction Night 135","method":"dec","decision":"Unanimous","round":3},{"day":"2022-03-12","result":"win","opponent":"Elif Kovmere","event":"Fiction Night 122","method":"dec","decision":"Unanimous","round":3},{"day":"2021-08-14","result":"loss","opponent":"Oona Marlmont","event":"Fiction Night 107","method":"ko","decision":"","round":1}],"nickname":"El Relámpago","gym":"Клуб Северный Ветер","country":"Japan","born":"1991-10-22","height_in":67.0,"reach_in":66.0,"stance":"Southpaw"}');
CREATE TABLE events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_id BIGINT, 
	espn_id VARCHAR, 
	name VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	starts_at DATETIME NOT NULL, 
	poll_at DATETIME, asked_at DATETIME, answered_at DATETIME, unlisted_since DATETIME, empty_since DATETIME, doubted_since DATETIME, doubted_replies INTEGER DEFAULT '0' NOT NULL, stalled BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_events_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT uq_events_espn_id UNIQUE (espn_id)
);
INSERT INTO "events" VALUES(1,NULL,'900000001','Fiction Night 207: Quilletti vs. Kovovic','2025-06-14','2025-06-14 23:00:00.000000','2025-06-16 07:20:00.000000','2025-06-16 01:20:00.000000','2025-06-16 01:20:00.000000',NULL,NULL,NULL,0,0);
INSERT INTO "events" VALUES(2,NULL,'900000006','Fiction Night 208: Torholm vs. Bramwood','2025-06-28','2025-06-28 23:00:00.000000','2025-06-16 07:20:00.000000','2025-06-16 01:20:00.000000','2025-06-16 01:20:00.000000',NULL,NULL,NULL,0,0);
INSERT INTO "events" VALUES(3,1456074443980800019,NULL,'Fiction Night 196: Ashridge vs. Dráley','2025-01-11','2025-01-11 17:00:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "events" VALUES(4,1456074443980800019,NULL,'Garden Party','2025-08-01','2025-08-01 22:00:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,0,0);
CREATE TABLE history_bouts (
	edition INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	fight_id VARCHAR, 
	event_id VARCHAR, 
	event VARCHAR, 
	first_id VARCHAR, 
	second_id VARCHAR, 
	division VARCHAR, 
	outcome VARCHAR, 
	method VARCHAR, 
	method_label VARCHAR, 
	details VARCHAR, 
	date DATETIME, 
	title BOOLEAN, 
	position INTEGER, 
	scheduled_rounds INTEGER, 
	end_round INTEGER, 
	end_seconds INTEGER, 
	seconds INTEGER, interim BOOLEAN DEFAULT 0, 
	CONSTRAINT pk_history_bouts PRIMARY KEY (edition, place)
);
CREATE TABLE history_editions (
	id INTEGER NOT NULL, 
	published BOOLEAN NOT NULL, 
	digest VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	bouts INTEGER NOT NULL, 
	newest_bout DATE NOT NULL, 
	checked_at DATETIME NOT NULL, 
	CONSTRAINT pk_history_editions PRIMARY KEY (id)
);
CREATE TABLE history_fighters (
	edition INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	fighter_id VARCHAR, 
	name VARCHAR, 
	nickname VARCHAR, 
	stance VARCHAR, 
	other_names JSON, 
	height_in FLOAT, 
	reach_in FLOAT, 
	weight_lb FLOAT, 
	born DATETIME, 
	CONSTRAINT pk_history_fighters PRIMARY KEY (edition, place)
);
CREATE TABLE history_rounds (
	edition INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	fight_id VARCHAR, 
	fighter_id VARCHAR, 
	round INTEGER, 
	side INTEGER, 
	seconds INTEGER, 
	knockdowns FLOAT, 
	sub_attempts FLOAT, 
	reversals FLOAT, 
	control_seconds FLOAT, 
	sig_landed FLOAT, 
	sig_attempted FLOAT, 
	total_landed FLOAT, 
	total_attempted FLOAT, 
	td_landed FLOAT, 
	td_attempted FLOAT, 
	head_landed FLOAT, 
	head_attempted FLOAT, 
	body_landed FLOAT, 
	body_attempted FLOAT, 
	leg_landed FLOAT, 
	leg_attempted FLOAT, 
	distance_landed FLOAT, 
	distance_attempted FLOAT, 
	clinch_landed FLOAT, 
	clinch_attempted FLOAT, 
	ground_landed FLOAT, 
	ground_attempted FLOAT, 
	CONSTRAINT pk_history_rounds PRIMARY KEY (edition, place)
);
CREATE TABLE history_scorecards (
	edition INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	fight_id VARCHAR, 
	judge VARCHAR, 
	first INTEGER, 
	second INTEGER, 
	oriented BOOLEAN, 
	deduction BOOLEAN, 
	CONSTRAINT pk_history_scorecards PRIMARY KEY (edition, place)
);
CREATE TABLE league_bouts (
	id INTEGER NOT NULL, 
	league_id BIGINT NOT NULL, 
	bout_id INTEGER NOT NULL, 
	locks_at DATETIME, 
	bot_side INTEGER, 
	bot_method VARCHAR, 
	bot_round INTEGER, 
	bot_chance DOUBLE, 
	outcome VARCHAR, 
	winner INTEGER, 
	method VARCHAR, 
	round INTEGER, shown_at DATETIME, ruled_lock DATETIME, ruled_at DATETIME, ruled_result VARCHAR, voided BOOLEAN DEFAULT 0 NOT NULL, kept_on BOOLEAN DEFAULT 0 NOT NULL, packed_picks BLOB, 
	CONSTRAINT pk_league_bouts PRIMARY KEY (id), 
	CONSTRAINT fk_league_bouts_bout_id FOREIGN KEY(bout_id) REFERENCES bouts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_league_bouts_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT uq_league_bouts_league_id_bout_id UNIQUE (league_id, bout_id)
);
INSERT INTO "league_bouts" VALUES(1,1456074443980800019,1,'2025-06-14 23:00:00.000000',1,'ko',1,4.05641295091104137071e-01,'win',0,'ko',1,'2025-06-14 23:08:00.000000',NULL,'2025-06-16 01:22:00.000000','0-ko-1',0,0,X'130300000000000008040000000000000B05000000000000');
INSERT INTO "league_bouts" VALUES(2,1456074443980800019,2,'2025-06-14 23:00:00.000000',0,'dec',NULL,5.76082518542495813917e-01,'win',1,'dec',NULL,'2025-06-14 23:08:00.000000',NULL,NULL,NULL,0,0,X'080300000000000008040000000000000805000000000000');
INSERT INTO "league_bouts" VALUES(3,1456074443980800019,3,'2025-06-14 23:00:00.000000',1,'dec',NULL,4.99064380728123258013e-01,'void',NULL,NULL,NULL,'2025-06-14 23:08:00.000000',NULL,'2025-06-16 01:22:00.000000',NULL,1,0,NULL);
INSERT INTO "league_bouts" VALUES(4,1456074443980800019,4,'2025-06-14 23:00:00.000000',1,'dec',NULL,3.76837329445196544952e-01,'win',0,'dec',NULL,'2025-06-14 23:08:00.000000',NULL,NULL,NULL,0,0,X'070300000000000008040000000000000B05000000000000');
INSERT INTO "league_bouts" VALUES(5,1456074443980800019,9,'2025-01-11 17:00:00.000000',NULL,NULL,NULL,NULL,'win',0,'sub',1,'2025-01-11 17:00:00.000000',NULL,NULL,NULL,0,0,X'02010000000000000104000000000000');
INSERT INTO "league_bouts" VALUES(6,1456074443980800019,10,'2025-01-11 17:00:00.000000',NULL,NULL,NULL,NULL,'win',0,'sub',1,'2025-01-11 17:00:00.000000',NULL,NULL,NULL,0,0,X'02010000000000000104000000000000');
INSERT INTO "league_bouts" VALUES(7,1456074443980800019,5,'2025-06-28 23:00:00.000000',0,'dec',NULL,5.73420717014528902311e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "league_bouts" VALUES(8,1456074443980800019,6,'2025-06-17 07:24:00.000000',0,'dec',NULL,6.91485120792188379112e-01,NULL,NULL,NULL,NULL,NULL,'2025-06-17 07:24:00.000000','2025-06-16 01:24:00.000000',NULL,0,0,NULL);
INSERT INTO "league_bouts" VALUES(9,1456074443980800019,7,'2025-06-28 23:00:00.000000',1,'dec',NULL,2.0732891090008695456e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "league_bouts" VALUES(10,1456074443980800019,8,'2025-06-28 23:00:00.000000',0,'dec',NULL,8.04348372005290745967e-01,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "league_bouts" VALUES(11,1456074443980800019,11,'2025-06-28 23:00:00.000000',0,'dec',NULL,0.5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,NULL);
CREATE TABLE league_events (
	league_id BIGINT NOT NULL, 
	event_id INTEGER NOT NULL, 
	main_only BOOLEAN NOT NULL, 
	skipped BOOLEAN NOT NULL, 
	reminded BOOLEAN NOT NULL, 
	chased BOOLEAN NOT NULL, 
	closed BOOLEAN NOT NULL, first_bell BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_league_events PRIMARY KEY (league_id, event_id), 
	CONSTRAINT fk_league_events_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE, 
	CONSTRAINT fk_league_events_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE
);
INSERT INTO "league_events" VALUES(1456074443980800019,1,0,0,1,0,1,0);
INSERT INTO "league_events" VALUES(1456074443980800019,3,0,0,0,0,1,0);
INSERT INTO "league_events" VALUES(1456074443980800019,2,0,0,0,0,0,0);
INSERT INTO "league_events" VALUES(1456074443980800019,4,0,1,0,0,0,0);
CREATE TABLE leagues (
	id BIGINT NOT NULL, 
	channel_id BIGINT, 
	role_id BIGINT, 
	set_up_by BIGINT, 
	main_only BOOLEAN NOT NULL, 
	first_bell BOOLEAN NOT NULL, 
	hide_spoilers BOOLEAN NOT NULL, 
	hide_best_pick BOOLEAN NOT NULL, 
	reminder_hours INTEGER NOT NULL, 
	removed_at DATETIME, restored_after BIGINT, fight_night VARCHAR DEFAULT 'thread' NOT NULL, ping_role_id BIGINT, belt_role_id BIGINT, belts_given JSON, numbered_only BOOLEAN DEFAULT 0 NOT NULL, movers BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_leagues PRIMARY KEY (id)
);
INSERT INTO "leagues" VALUES(1456074443980800019,1456074443980800022,NULL,1456074443980800024,0,0,0,1,12,NULL,NULL,'thread',NULL,NULL,NULL,0,0);
CREATE TABLE log_entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_id BIGINT NOT NULL, 
	at DATETIME NOT NULL, 
	user_id BIGINT, 
	player_id INTEGER, 
	action VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, spoiler VARCHAR, undo JSON, 
	CONSTRAINT fk_log_entries_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT fk_log_entries_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "log_entries" VALUES(1,1456074443980800019,'2025-06-11 20:01:00.000000',1456074443980800024,NULL,'Changed the settings. Ranking movers are not posted. Reminds 12 h before the lock.','',NULL,NULL);
INSERT INTO "log_entries" VALUES(2,1456074443980800019,'2025-06-11 20:02:00.000000',1456074443980800024,NULL,'Set season 2025 to run from 2025-01-01 to 2025-12-31, on best 5 cards, with points: winner 1, method 1, round 1, bonus 1, decision 2','testing',NULL,'{"kind": "season", "planned": {"name": "2025", "starts": "2025-01-01", "ends": "2025-12-31", "points": {"winner": 1, "method": 1, "round": 1, "bonus": 1, "decision": 2}, "format": "best 5 cards"}, "replaced": [{"name": "2025", "starts": "2025-01-01", "ends": "2025-12-31", "points": {"winner": 1, "method": 1, "round": 1, "bonus": 1, "decision": 2}, "format": "total points"}], "adjustment_days": {}}');
INSERT INTO "log_entries" VALUES(3,1456074443980800019,'2025-06-11 20:02:00.000000',1456074443980800024,1,'Imported 2 picks, worth 0 points','Moving in from a spreadsheet',NULL,NULL);
INSERT INTO "log_entries" VALUES(4,1456074443980800019,'2025-06-11 20:02:00.000000',1456074443980800024,4,'Imported 2 picks, worth 2 points','Moving in from a spreadsheet',NULL,NULL);
INSERT INTO "log_entries" VALUES(5,1456074443980800019,'2025-06-11 20:02:00.000000',1456074443980800024,NULL,'Imported 4 picks from picks.csv','Moving in from a spreadsheet',NULL,NULL);
INSERT INTO "log_entries" VALUES(6,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,4,'Linked the spreadsheet''s Bobby','testing',NULL,'{"kind": "link", "guest_id": 2, "guest_name": "Bobby", "guest_sheet_name": "Bobby", "player_id": 4, "player_sheet_name": null, "versions": [2, 4], "withdrawn": [], "adjustments": [], "entries": [4]}');
INSERT INTO "log_entries" VALUES(7,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Set the result of Matteo Quilletti vs Vikram Kovovic','testing',': Matteo Quilletti by KO/TKO in round 1 (was: Matteo Quilletti by KO/TKO in round 2)','{"kind": "rulings", "changed": {"1": [{"voided": false, "ruled_result": null, "kept_on": false, "ruled_lock": null}, {"voided": false, "ruled_result": "0-ko-1", "kept_on": false, "ruled_lock": null}]}, "shown": [], "card_start": null}');
INSERT INTO "log_entries" VALUES(8,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Voided Ulises Hartetti vs Fintan Fairmont','testing',' (was: Ulises Hartetti by submission in round 1)','{"kind": "rulings", "changed": {"3": [{"voided": false, "ruled_result": null, "kept_on": false, "ruled_lock": null}, {"voided": true, "ruled_result": null, "kept_on": false, "ruled_lock": null}]}, "shown": [], "card_start": null}');
INSERT INTO "log_entries" VALUES(9,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,5,'Entered a pick on Wendell Fairberg vs Bruno Salgueiro after the lock: Bruno Salgueiro by decision (was: Wendell Fairberg by KO/TKO in round 1)','testing',NULL,'{"kind": "pick", "version_id": 18}');
INSERT INTO "log_entries" VALUES(10,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,3,'Adjusted points by +3 in 2025','testing',NULL,'{"kind": "adjustment", "adjustment_id": 1}');
INSERT INTO "log_entries" VALUES(11,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Set season Next year to run from 2026-01-01 to 2026-12-31, on points by place, with points: winner 2, method 1, round 1, bonus 1, decision 2','testing',NULL,'{"kind": "season", "planned": {"name": "Next year", "starts": "2026-01-01", "ends": "2026-12-31", "points": {"winner": 2, "method": 1, "round": 1, "bonus": 1, "decision": 2}, "format": "points by place"}, "replaced": [], "adjustment_days": {}}');
INSERT INTO "log_entries" VALUES(12,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Added Hal Handmaid vs Ned Newcomer to Fiction Night 208: Torholm vs. Bramwood','testing',NULL,'{"kind": "bout", "bout_id": 11}');
INSERT INTO "log_entries" VALUES(13,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Changed Hal Handmaid vs Ned Newcomer (3 rounds) to Hal Handmade vs Ned Newcomer (3 rounds)','testing',NULL,'{"kind": "billing", "bout_id": 11, "billing": {"first_name": "Hal Handmaid", "second_name": "Ned Newcomer", "first_id": null, "second_id": null, "rounds": 3, "segment": "main"}}');
INSERT INTO "log_entries" VALUES(14,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Added the event Garden Party, on 2025-08-01','testing',NULL,'{"kind": "event", "event_id": 4}');
INSERT INTO "log_entries" VALUES(15,1456074443980800019,'2025-06-16 01:22:00.000000',1456074443980800024,NULL,'Skipped Garden Party','testing',NULL,'{"kind": "skip", "event_id": 4, "skipped": false}');
INSERT INTO "log_entries" VALUES(16,1456074443980800019,'2025-06-16 01:24:00.000000',1456074443980800024,NULL,'Moved the lock of Matteo Oakmere vs Rafiq Kestgate to 17 Jun 2025, 07:24 UTC','testing',NULL,'{"kind": "rulings", "changed": {"6": [{"voided": false, "ruled_result": null, "kept_on": false, "ruled_lock": null}, {"voided": false, "ruled_result": null, "kept_on": false, "ruled_lock": "2025-06-17T07:24:00Z"}]}, "shown": [6], "card_start": null}');
CREATE TABLE pick_versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_bout_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	method VARCHAR, 
	round INTEGER, 
	made_at DATETIME NOT NULL, 
	after_lock BOOLEAN NOT NULL, 
	set_aside VARCHAR, 
	import_id INTEGER, 
	CONSTRAINT fk_pick_versions_league_bout_id FOREIGN KEY(league_bout_id) REFERENCES league_bouts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pick_versions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "pick_versions" VALUES(1,5,1,1,NULL,NULL,'2025-06-11 20:02:00.000000',1,NULL,1);
INSERT INTO "pick_versions" VALUES(2,5,4,0,NULL,NULL,'2025-06-11 20:02:00.000000',1,NULL,1);
INSERT INTO "pick_versions" VALUES(3,6,1,1,NULL,NULL,'2025-06-11 20:02:00.000000',1,NULL,1);
INSERT INTO "pick_versions" VALUES(4,6,4,0,NULL,NULL,'2025-06-11 20:02:00.000000',1,NULL,1);
INSERT INTO "pick_versions" VALUES(5,1,3,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(6,1,3,0,'ko',2,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(7,1,4,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(8,1,5,0,'ko',1,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(9,2,3,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(10,2,4,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(11,2,5,0,'ko',1,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(12,3,3,0,'sub',1,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(13,3,4,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(14,3,5,0,'ko',1,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(15,4,3,0,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(16,4,4,1,'dec',NULL,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(17,4,5,0,'ko',1,'2025-06-11 20:02:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(18,2,5,1,'dec',NULL,'2025-06-16 01:22:00.000000',1,NULL,NULL);
INSERT INTO "pick_versions" VALUES(19,7,3,0,'sub',3,'2025-06-16 01:22:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(20,8,4,1,'dec',NULL,'2025-06-16 01:22:00.000000',0,NULL,NULL);
INSERT INTO "pick_versions" VALUES(21,11,5,0,'ko',1,'2025-06-16 01:22:00.000000',0,NULL,NULL);
CREATE TABLE picks (
	league_bout_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	method VARCHAR, 
	round INTEGER, 
	CONSTRAINT pk_picks PRIMARY KEY (league_bout_id, player_id), 
	CONSTRAINT fk_picks_league_bout_id FOREIGN KEY(league_bout_id) REFERENCES league_bouts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_picks_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "picks" VALUES(1,3,0,'ko',2);
INSERT INTO "picks" VALUES(1,4,1,'dec',NULL);
INSERT INTO "picks" VALUES(1,5,0,'ko',1);
INSERT INTO "picks" VALUES(2,3,1,'dec',NULL);
INSERT INTO "picks" VALUES(2,4,1,'dec',NULL);
INSERT INTO "picks" VALUES(2,5,1,'dec',NULL);
INSERT INTO "picks" VALUES(3,3,0,'sub',1);
INSERT INTO "picks" VALUES(3,4,1,'dec',NULL);
INSERT INTO "picks" VALUES(3,5,0,'ko',1);
INSERT INTO "picks" VALUES(4,3,0,'dec',NULL);
INSERT INTO "picks" VALUES(4,4,1,'dec',NULL);
INSERT INTO "picks" VALUES(4,5,0,'ko',1);
INSERT INTO "picks" VALUES(5,1,1,NULL,NULL);
INSERT INTO "picks" VALUES(5,4,0,NULL,NULL);
INSERT INTO "picks" VALUES(6,1,1,NULL,NULL);
INSERT INTO "picks" VALUES(6,4,0,NULL,NULL);
INSERT INTO "picks" VALUES(7,3,0,'sub',3);
INSERT INTO "picks" VALUES(8,4,1,'dec',NULL);
INSERT INTO "picks" VALUES(11,5,0,'ko',1);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name VARCHAR NOT NULL, 
	sheet_name VARCHAR, 
	reminders VARCHAR NOT NULL, chose_reminders BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_players_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT uq_players_league_id_name UNIQUE (league_id, name), 
	CONSTRAINT uq_players_league_id_user_id UNIQUE (league_id, user_id)
);
INSERT INTO "players" VALUES(1,1456074443980800019,NULL,'Old Timer','Old Timer','channel',0);
INSERT INTO "players" VALUES(3,1456074443980800019,1456074443980800025,'Ann',NULL,'channel',0);
INSERT INTO "players" VALUES(4,1456074443980800019,1456074443980800026,'Bob','Bobby','channel',0);
INSERT INTO "players" VALUES(5,1456074443980800019,1456074443980800027,'Cy',NULL,'dm',1);
CREATE TABLE posts (
	id INTEGER NOT NULL, 
	league_id BIGINT NOT NULL, 
	"key" VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	event_id INTEGER, 
	player_id INTEGER, 
	details JSON NOT NULL, 
	nonce VARCHAR NOT NULL, 
	due_at DATETIME, 
	stale_at DATETIME NOT NULL, 
	revision INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	channel_id BIGINT, 
	sent_after BIGINT NOT NULL, 
	message_id BIGINT, 
	CONSTRAINT pk_posts PRIMARY KEY (id), 
	CONSTRAINT fk_posts_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE, 
	CONSTRAINT fk_posts_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT fk_posts_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT uq_posts_league_id_key UNIQUE (league_id, "key")
);
INSERT INTO "posts" VALUES(1,1456074443980800019,'card:1','card',1,NULL,'{"pickers": 3}','e361c2f2988ec0b6b321',NULL,'2025-06-28 23:00:00.000000',8,0,1456074443980800022,0,1456074443980800030);
INSERT INTO "posts" VALUES(2,1456074443980800019,'events:','events',NULL,NULL,'{"cards": [["Fiction Night 208: Torholm vs. Bramwood", "2025-06-28T23:00:00+00:00", "2025-06-29T04:00:00+00:00"]]}','52d8179238ce1a23896d',NULL,'2025-06-29 01:20:00.000000',2,0,NULL,0,NULL);
INSERT INTO "posts" VALUES(3,1456074443980800019,'log:2','log',NULL,NULL,'{"entry_id": 2}','10e553e55e0e68d33eb6',NULL,'2025-06-25 20:02:00.000000',0,0,1456074443980800022,1456074443980800030,1456074443980800035);
INSERT INTO "posts" VALUES(4,1456074443980800019,'log:5','log',NULL,NULL,'{"entry_id": 5}','83c050e0a6a0e34096fe',NULL,'2025-06-25 20:02:00.000000',0,0,1456074443980800022,1456074443980800035,1456074444232458268);
INSERT INTO "posts" VALUES(5,1456074443980800019,'grid:1:main:tonight','grid',1,NULL,'{"segment": "main"}','13eecc2b200892ec763d',NULL,'2025-06-15 11:00:00.000000',2,0,1456074443980800022,1456074444232458268,1456074444232458269);
INSERT INTO "posts" VALUES(6,1456074443980800019,'bout:1:4','bout',1,NULL,'{"bout_id": 4, "earlier": null}','8478a953a25a7c978f3a',NULL,'2025-06-15 00:10:05.000000',11,0,1456074444232458271,1456074444232458271,1456074444232458273);
INSERT INTO "posts" VALUES(7,1456074443980800019,'thread:1','thread',1,NULL,'{"started": true}','c48b037183daa9ef77b2',NULL,'2025-06-28 23:08:00.000000',0,0,1456074443980800022,1456074444232458269,1456074444232458271);
INSERT INTO "posts" VALUES(8,1456074443980800019,'result:1:4','result',1,NULL,'{"bout_id": 4, "earlier": null}','b0057cfb287419f768fc',NULL,'2025-06-15 00:13:00.000000',1,0,1456074444232458271,1456074444232458273,1456074444232458278);
INSERT INTO "posts" VALUES(9,1456074443980800019,'live:1','live',1,NULL,'{}','54c97f56e0a0339cf2e4',NULL,'2025-06-15 11:00:00.000000',9,0,NULL,0,NULL);
INSERT INTO "posts" VALUES(10,1456074443980800019,'bout:1:3','bout',1,NULL,'{"bout_id": 3, "earlier": null}','d4683b0a82cbd9dd7ec6',NULL,'2025-06-15 00:21:00.000000',5,0,1456074444232458271,1456074444232458278,1456074444232458279);
INSERT INTO "posts" VALUES(11,1456074443980800019,'result:1:3','result',1,NULL,'{"bout_id": 3, "earlier": null}','9fe9f264900b8b97e8cf',NULL,'2025-06-15 00:42:00.000000',4,0,1456074444232458271,1456074444232458279,1456074444232458280);
INSERT INTO "posts" VALUES(12,1456074443980800019,'bout:1:2','bout',1,NULL,'{"bout_id": 2, "earlier": null}','1fb3948fe7e7d4913c12',NULL,'2025-06-15 00:49:00.000000',5,0,1456074444232458271,1456074444232458280,1456074444232458281);
INSERT INTO "posts" VALUES(13,1456074443980800019,'result:1:2','result',1,NULL,'{"bout_id": 2, "earlier": null}','8e0e411292d815e084da',NULL,'2025-06-15 01:10:00.000000',4,0,1456074444232458271,1456074444232458281,1456074444232458282);
INSERT INTO "posts" VALUES(14,1456074443980800019,'bout:1:1','bout',1,NULL,'{"bout_id": 1, "earlier": null}','5b3e1ad11dacc6680dba',NULL,'2025-06-15 01:17:00.000000',7,0,1456074444232458271,1456074444232458282,1456074444232458283);
INSERT INTO "posts" VALUES(15,1456074443980800019,'result:1:1','result',1,NULL,'{"bout_id": 1, "earlier": null}','da4b767efff5d21f6ac6',NULL,'2025-06-15 01:50:00.000000',6,0,1456074444232458271,1456074444232458283,1456074444232458284);
INSERT INTO "posts" VALUES(16,1456074443980800019,'recap:1','recap',1,NULL,'{}','3d5fd377495bd41db21f',NULL,'2025-06-29 01:20:00.000000',3,0,1456074443980800022,1456074444232458284,1456074444232458287);
INSERT INTO "posts" VALUES(17,1456074443980800019,'card:2','card',2,NULL,'{"pickers": 3}','2a8d04be53604796d63b',NULL,'2025-07-12 23:00:00.000000',4,0,1456074443980800022,1456074444232458287,1456074444232458289);
INSERT INTO "posts" VALUES(18,1456074443980800019,'log:6','log',NULL,NULL,'{"entry_id": 6}','4171547250ed6840e5ae',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458289,1456074444232458293);
INSERT INTO "posts" VALUES(19,1456074443980800019,'log:7','log',NULL,NULL,'{"entry_id": 7}','5d9c03affe8eeff2a0f0',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458293,1456074444232458297);
INSERT INTO "posts" VALUES(20,1456074443980800019,'log:8','log',NULL,NULL,'{"entry_id": 8}','403b98bb685b005656b9',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458297,1456074444232458301);
INSERT INTO "posts" VALUES(21,1456074443980800019,'log:9','log',NULL,NULL,'{"entry_id": 9}','3182b50b40a035c7a186',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458301,1456074444232458306);
INSERT INTO "posts" VALUES(22,1456074443980800019,'log:10','log',NULL,NULL,'{"entry_id": 10}','ce7d40e6c1fc407efb1c',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458306,1456074444232458309);
INSERT INTO "posts" VALUES(23,1456074443980800019,'log:11','log',NULL,NULL,'{"entry_id": 11}','03ff93d0be6e730815c0',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458309,1456074444232458312);
INSERT INTO "posts" VALUES(24,1456074443980800019,'log:12','log',NULL,NULL,'{"entry_id": 12}','4404e9bf6fe1b70bd2ed',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458312,1456074444232458315);
INSERT INTO "posts" VALUES(25,1456074443980800019,'log:13','log',NULL,NULL,'{"entry_id": 13}','33c675214a51d9910af9',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458315,1456074444232458318);
INSERT INTO "posts" VALUES(26,1456074443980800019,'card:4','card',4,NULL,'{}','2ac3b6383603973ccfad',NULL,'2025-08-15 22:00:00.000000',1,0,NULL,0,NULL);
INSERT INTO "posts" VALUES(27,1456074443980800019,'log:14','log',NULL,NULL,'{"entry_id": 14}','4c95d493274f6ea58b62',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458318,1456074444232458321);
INSERT INTO "posts" VALUES(28,1456074443980800019,'log:15','log',NULL,NULL,'{"entry_id": 15}','f13b6990b7f08c244a64',NULL,'2025-06-30 01:22:00.000000',0,0,1456074443980800022,1456074444232458321,1456074444232458324);
INSERT INTO "posts" VALUES(29,1456074443980800019,'log:16','log',NULL,NULL,'{"entry_id": 16}','28b96f0cd32b7ede6ca1',NULL,'2025-06-30 01:24:00.000000',0,0,1456074443980800022,1456074444232458324,1456074444232458333);
CREATE TABLE round_scores (
	league_bout_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	margin INTEGER NOT NULL, 
	CONSTRAINT pk_round_scores PRIMARY KEY (league_bout_id, player_id, round), 
	CONSTRAINT fk_round_scores_league_bout_id FOREIGN KEY(league_bout_id) REFERENCES league_bouts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_round_scores_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "round_scores" VALUES(4,3,1,1);
INSERT INTO "round_scores" VALUES(4,4,1,-1);
CREATE TABLE round_totals (
	bout_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	totals JSON NOT NULL, 
	CONSTRAINT pk_round_totals PRIMARY KEY (bout_id, round), 
	CONSTRAINT fk_round_totals_bout_id FOREIGN KEY(bout_id) REFERENCES bouts (id) ON DELETE CASCADE
);
INSERT INTO "round_totals" VALUES(4,1,'[{"head_landed": 11.0, "sub_attempts": 0, "control_seconds": 0, "sig_attempted": 35.0, "distance_landed": 14.0, "sig_landed": 16.0, "clinch_landed": 2.0, "knockdowns": 0, "td_attempted": 2.0, "total_attempted": 38.0, "td_landed": 0, "total_landed": 19.0, "reversals": 0, "ground_landed": 0, "body_landed": 3.0, "leg_landed": 2.0}, {"head_landed": 21.0, "sub_attempts": 0, "control_seconds": 6.0, "sig_attempted": 57.0, "distance_landed": 26.0, "sig_landed": 31.0, "clinch_landed": 4.0, "knockdowns": 0, "td_attempted": 1.0, "total_attempted": 63.0, "td_landed": 0, "total_landed": 37.0, "reversals": 0, "ground_landed": 1.0, "body_landed": 5.0, "leg_landed": 5.0}]');
INSERT INTO "round_totals" VALUES(4,2,'[{"head_landed": 20.0, "sub_attempts": 0, "control_seconds": 39.0, "sig_attempted": 81.0, "distance_landed": 22.0, "sig_landed": 30.0, "clinch_landed": 4.0, "knockdowns": 0, "td_attempted": 4.0, "total_attempted": 95.0, "td_landed": 1.0, "total_landed": 44.0, "reversals": 0, "ground_landed": 4.0, "body_landed": 5.0, "leg_landed": 5.0}, {"head_landed": 33.0, "sub_attempts": 0, "control_seconds": 10.0, "sig_attempted": 111.0, "distance_landed": 42.0, "sig_landed": 51.0, "clinch_landed": 6.0, "knockdowns": 0, "td_attempted": 1.0, "total_attempted": 119.0, "td_landed": 0, "total_landed": 59.0, "reversals": 0, "ground_landed": 3.0, "body_landed": 12.0, "leg_landed": 6.0}]');
INSERT INTO "round_totals" VALUES(4,3,'[{"head_landed": 30.0, "sub_attempts": 0, "control_seconds": 54.0, "sig_attempted": 118.0, "distance_landed": 32.0, "sig_landed": 44.0, "clinch_landed": 7.0, "knockdowns": 0, "td_attempted": 5.0, "total_attempted": 137.0, "td_landed": 1.0, "total_landed": 63.0, "reversals": 0, "ground_landed": 5.0, "body_landed": 6.0, "leg_landed": 8.0}, {"head_landed": 49.0, "sub_attempts": 0, "control_seconds": 10.0, "sig_attempted": 160.0, "distance_landed": 64.0, "sig_landed": 74.0, "clinch_landed": 7.0, "knockdowns": 0, "td_attempted": 2.0, "total_attempted": 170.0, "td_landed": 0, "total_landed": 84.0, "reversals": 1.0, "ground_landed": 3.0, "body_landed": 16.0, "leg_landed": 9.0}]');
INSERT INTO "round_totals" VALUES(3,1,'[{"head_landed": 44.0, "sub_attempts": 1.0, "control_seconds": 251.0, "sig_attempted": 135.0, "distance_landed": 45.0, "sig_landed": 69.0, "clinch_landed": 8.0, "knockdowns": 0, "td_attempted": 7.0, "total_attempted": 176.0, "td_landed": 4.0, "total_landed": 110.0, "reversals": 0, "ground_landed": 16.0, "body_landed": 15.0, "leg_landed": 10.0}, {"head_landed": 57.0, "sub_attempts": 0, "control_seconds": 53.0, "sig_attempted": 155.0, "distance_landed": 62.0, "sig_landed": 77.0, "clinch_landed": 9.0, "knockdowns": 0, "td_attempted": 4.0, "total_attempted": 176.0, "td_landed": 0, "total_landed": 98.0, "reversals": 0, "ground_landed": 6.0, "body_landed": 9.0, "leg_landed": 11.0}]');
INSERT INTO "round_totals" VALUES(2,3,'[{"head_landed": 28.0, "sub_attempts": 0, "control_seconds": 194.0, "sig_attempted": 95.0, "distance_landed": 32.0, "sig_landed": 45.0, "clinch_landed": 5.0, "knockdowns": 0, "td_attempted": 4.0, "total_attempted": 136.0, "td_landed": 2.0, "total_landed": 86.0, "reversals": 0, "ground_landed": 8.0, "body_landed": 11.0, "leg_landed": 6.0}, {"head_landed": 19.0, "sub_attempts": 0, "control_seconds": 26.0, "sig_attempted": 79.0, "distance_landed": 28.0, "sig_landed": 28.0, "clinch_landed": 0, "knockdowns": 0, "td_attempted": 0, "total_attempted": 95.0, "td_landed": 0, "total_landed": 44.0, "reversals": 0, "ground_landed": 0, "body_landed": 7.0, "leg_landed": 2.0}]');
INSERT INTO "round_totals" VALUES(1,2,'[{"head_landed": 35.0, "sub_attempts": 3.0, "control_seconds": 435.0, "sig_attempted": 149.0, "distance_landed": 37.0, "sig_landed": 52.0, "clinch_landed": 10.0, "knockdowns": 0, "td_attempted": 22.0, "total_attempted": 223.0, "td_landed": 6.0, "total_landed": 126.0, "reversals": 0, "ground_landed": 5.0, "body_landed": 13.0, "leg_landed": 4.0}, {"head_landed": 46.0, "sub_attempts": 0, "control_seconds": 185.0, "sig_attempted": 163.0, "distance_landed": 50.0, "sig_landed": 66.0, "clinch_landed": 10.0, "knockdowns": 0, "td_attempted": 10.0, "total_attempted": 210.0, "td_landed": 3.0, "total_landed": 113.0, "reversals": 0, "ground_landed": 6.0, "body_landed": 9.0, "leg_landed": 11.0}]');
CREATE TABLE seasons (
	id INTEGER NOT NULL, 
	league_id BIGINT NOT NULL, 
	name VARCHAR NOT NULL, 
	starts DATE NOT NULL, 
	ends DATE NOT NULL, 
	points JSON NOT NULL, 
	crowned BOOLEAN NOT NULL, format VARCHAR DEFAULT 'total points' NOT NULL, 
	CONSTRAINT pk_seasons PRIMARY KEY (id), 
	CONSTRAINT fk_seasons_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE, 
	CONSTRAINT uq_seasons_league_id_name UNIQUE (league_id, name)
);
INSERT INTO "seasons" VALUES(1,1456074443980800019,'2025','2025-01-01','2025-12-31','{"winner": 1, "method": 1, "round": 1, "bonus": 1, "decision": 2}',0,'best 5 cards');
INSERT INTO "seasons" VALUES(2,1456074443980800019,'Next year','2026-01-01','2026-12-31','{"winner": 2, "method": 1, "round": 1, "bonus": 1, "decision": 2}',0,'points by place');
CREATE TABLE sheet_imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	league_id BIGINT NOT NULL, 
	at DATETIME NOT NULL, 
	file_name VARCHAR NOT NULL, 
	made JSON NOT NULL, 
	CONSTRAINT fk_sheet_imports_league_id FOREIGN KEY(league_id) REFERENCES leagues (id) ON DELETE CASCADE
);
INSERT INTO "sheet_imports" VALUES(1,1456074443980800019,'2025-06-11 20:02:00.000000','picks.csv','{"players": [1, 2], "events": [3], "bouts": [9, 10], "league_bouts": [5, 6], "seasons": []}');
CREATE INDEX ix_events_day ON events (day);
CREATE INDEX ix_events_league_id ON events (league_id);
CREATE INDEX ix_events_poll_at ON events (poll_at);
CREATE INDEX ix_sheet_imports_league_id ON sheet_imports (league_id);
CREATE INDEX ix_adjustments_player_id ON adjustments (player_id);
CREATE INDEX ix_bouts_event_id ON bouts (event_id);
CREATE INDEX ix_bouts_fight_id ON bouts (fight_id);
CREATE INDEX ix_bouts_first_espn_id ON bouts (first_espn_id);
CREATE INDEX ix_bouts_league_id ON bouts (league_id);
CREATE INDEX ix_league_events_closed ON league_events (closed);
CREATE INDEX ix_league_events_event_id ON league_events (event_id);
CREATE INDEX ix_log_entries_league_id ON log_entries (league_id);
CREATE INDEX ix_log_entries_player_id ON log_entries (player_id);
CREATE INDEX ix_posts_due_at ON posts (due_at);
CREATE INDEX ix_posts_event_id ON posts (event_id);
CREATE INDEX ix_posts_player_id ON posts (player_id);
CREATE INDEX ix_league_bouts_bout_id ON league_bouts (bout_id);
CREATE INDEX ix_picks_player_id ON picks (player_id);
CREATE INDEX ix_pick_versions_league_bout_id_player_id ON pick_versions (league_bout_id, player_id);
CREATE INDEX ix_pick_versions_player_id ON pick_versions (player_id);
CREATE INDEX ix_league_bouts_shown_at_locks_at ON league_bouts (shown_at, locks_at);
CREATE INDEX ix_round_scores_player_id ON round_scores (player_id);
CREATE INDEX ix_league_bouts_unpacked ON league_bouts (id) WHERE winner IS NOT NULL AND packed_picks IS NULL;
CREATE INDEX ix_bouts_first_id ON bouts (first_id);
CREATE INDEX ix_bouts_second_id ON bouts (second_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('pick_versions',21);
INSERT INTO "sqlite_sequence" VALUES('events',4);
INSERT INTO "sqlite_sequence" VALUES('bouts',11);
INSERT INTO "sqlite_sequence" VALUES('log_entries',16);
INSERT INTO "sqlite_sequence" VALUES('sheet_imports',1);
INSERT INTO "sqlite_sequence" VALUES('players',5);
COMMIT;
