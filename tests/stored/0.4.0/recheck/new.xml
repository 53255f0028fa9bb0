<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="afe2d24b5f2db39424cc9068b36b4185e290d4468a9ecfda2807f8d23b13559e" algorithm="new" kind="identification" status="complete" created="2026-12-31T15:06:24.381+00:00" stand="0.4.0">
  <run rates="per-test" far-max="0.2" gallery="20" threshold="0.6861" as-measured="false" far-from-clause="false" faces="true" protocol="identification" fingerprint="afc3c8b126368aa5" scores-file="new.05acc967d68b.npz" scores="similarity" partial="false" template-bytes="128" metric="cosine" results-folder="file:///site/recheck" command="stand run --out recheck --embeddings new.npy --labels vectors.csv --policy tender/policy.json" seal="56eb15b27a0c71ab">
    <recheck status="pass" sign="1" enrolled="20" confidence="0.95" marks="00fe37e922 04cbd94765 08c0143183 09c9c2474f 15cc4e3189 1aae7845e6 286a3820d1 343823cf38 36fb17dab6 387d8a7cf8 3ac3993328 3f89c285f9 432d183fdf 43c6d484ed 4479e14ce5 47072bc06c 4a072769b9 4ab6bfce14 53fff97eef 540608b27d 5950d0e6cb 622fd4116a 624ad0c187 62a80e25f3 65e277e0bc 65fa401688 6fad7563c1 7ab38fd193 7bdf55414d 80ac1ebb66 893b5044db 924579506f 9e3077e48e a4ae8360f6 a8f7e4bde5 ac86f3b11e b3531fc493 bae009c0de bb3ea26722 bb7f2da9a5 c4b439bd52 c519ea06dc c8c59f2957 cb9d31c375 cd46c3b053 d11df41bb2 da729fa137 dc69b2fad0 dda7cc5ecc e04446550f e04bdc8a37 e444eee569 e778b042b2 eda44308f1 ee248f5d77 f5cd2efc18 fa6ca7b0dd faf65107b2 fd4256b35c fde2c49728">
      <far rate="0.02298850574712644" high="0.1014274446233586" limit="0.2" low="0.0012705011849351072"/>
      <frr rate="0.01666666666666672" high="0.10765507904723427" limit="0.2" low="0.00015894669511884452"/>
    </recheck>
    <setting name="far_max" value="0.2"/>
  </run>
  <operating-point rates="per-test" far-max="0.2" threshold="0.6939747163196416" digits="4" far="0.03333333333333333" frr="0.016666666666666666" success="0.9666666666666667" false-accepts="2" impostor-trials="60" false-rejects="1" genuine-trials="60" far-low="5.1640138598485485e-05" far-high="0.2594057418653459" frr-low="0.0006837463052196124" frr-high="0.0809282724858212" effective-trials="12.809569490598198" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="0.44871818369712985" digits="4" far="0.02413793103448276" frr="0.0" fmr="0.02413793103448276" fnmr="0.0" false-accepts="42" impostor-trials="1740" false-rejects="0" genuine-trials="60" far-low="0.012692900044946942" far-high="0.04164085305010509" frr-low="0.0" frr-high="0.05291605345333296" effective-trials="376.25216837631297" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" reason="there are no strangers: every test subject has a reference" lack="no-strangers"/>
  <groups>
    <group column="site" value="a" images="30">
      <operating-point rates="per-test" threshold="0.6861" digits="6" far="0.03333333333333333" frr="0.0" success="0.9666666666666667" false-accepts="1" impostor-trials="30" false-rejects="0" genuine-trials="30" far-low="9.329502209665108e-07" far-high="0.36232054155432336" frr-low="0.0" frr-high="0.11270581145056009" effective-trials="7.891503975077827" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="30">
      <operating-point rates="per-test" threshold="0.6861" digits="6" far="0.03333333333333333" frr="0.03333333333333333" success="0.9666666666666667" false-accepts="1" impostor-trials="30" false-rejects="1" genuine-trials="30" far-low="5.7751798232530405e-08" far-high="0.4235939113210968" frr-low="0.0010378753013513542" frr-high="0.166136818765949" effective-trials="6.263098393701798" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.03333333333333333">
    <point threshold="0.17145633270243565" far="1.0" frr="0.0" success="0.0"/>
    <point threshold="0.17145733270243566" far="0.9833333333333333" frr="0.0" success="0.016666666666666666"/>
    <point threshold="0.2746073478532359" far="0.9666666666666667" frr="0.0" success="0.03333333333333333"/>
    <point threshold="0.2973445044029117" far="0.95" frr="0.0" success="0.05"/>
    <point threshold="0.30837902169046677" far="0.9333333333333333" frr="0.0" success="0.06666666666666667"/>
    <point threshold="0.3190801016489451" far="0.9166666666666666" frr="0.0" success="0.08333333333333333"/>
    <point threshold="0.3278138325215835" far="0.9" frr="0.0" success="0.1"/>
    <point threshold="0.3300439020230172" far="0.8833333333333333" frr="0.0" success="0.11666666666666667"/>
    <point threshold="0.3317520902485947" far="0.8666666666666667" frr="0.0" success="0.13333333333333333"/>
    <point threshold="0.34722771750013165" far="0.85" frr="0.0" success="0.15"/>
    <point threshold="0.3487201888626392" far="0.8333333333333334" frr="0.0" success="0.16666666666666666"/>
    <point threshold="0.35099243144379644" far="0.8166666666666667" frr="0.0" success="0.18333333333333332"/>
    <point threshold="0.35307144216242276" far="0.8" frr="0.0" success="0.2"/>
    <point threshold="0.3564451961366781" far="0.7833333333333333" frr="0.0" success="0.21666666666666667"/>
    <point threshold="0.36023455986694897" far="0.7666666666666667" frr="0.0" success="0.23333333333333334"/>
    <point threshold="0.3709215768005538" far="0.75" frr="0.0" success="0.25"/>
    <point threshold="0.3724535294021119" far="0.7333333333333333" frr="0.0" success="0.26666666666666666"/>
    <point threshold="0.3885649023286433" far="0.7166666666666667" frr="0.0" success="0.2833333333333333"/>
    <point threshold="0.38869649465136324" far="0.7" frr="0.0" success="0.3"/>
    <point threshold="0.38899101530458097" far="0.6833333333333333" frr="0.0" success="0.31666666666666665"/>
    <point threshold="0.4002526344700358" far="0.6666666666666666" frr="0.0" success="0.3333333333333333"/>
    <point threshold="0.40731238765805733" far="0.65" frr="0.0" success="0.35"/>
    <point threshold="0.4079456907803713" far="0.6333333333333333" frr="0.0" success="0.36666666666666664"/>
    <point threshold="0.40834688740599606" far="0.6166666666666667" frr="0.0" success="0.38333333333333336"/>
    <point threshold="0.4147860973096348" far="0.6" frr="0.0" success="0.4"/>
    <point threshold="0.424920889831949" far="0.5833333333333334" frr="0.0" success="0.4166666666666667"/>
    <point threshold="0.4256873740179054" far="0.5666666666666667" frr="0.0" success="0.43333333333333335"/>
    <point threshold="0.42571911035678356" far="0.55" frr="0.0" success="0.45"/>
    <point threshold="0.42686126230390076" far="0.5333333333333333" frr="0.0" success="0.4666666666666667"/>
    <point threshold="0.4289369872206083" far="0.5166666666666667" frr="0.0" success="0.48333333333333334"/>
    <point threshold="0.4317253581287915" far="0.5" frr="0.0" success="0.5"/>
    <point threshold="0.45123907854481893" far="0.5" frr="0.016666666666666666" success="0.5"/>
    <point threshold="0.45326674745149864" far="0.48333333333333334" frr="0.016666666666666666" success="0.5166666666666667"/>
    <point threshold="0.45440851255658127" far="0.4666666666666667" frr="0.016666666666666666" success="0.5333333333333333"/>
    <point threshold="0.45540270976369635" far="0.45" frr="0.016666666666666666" success="0.55"/>
    <point threshold="0.4601695276158056" far="0.43333333333333335" frr="0.016666666666666666" success="0.5666666666666667"/>
    <point threshold="0.4605071480188259" far="0.4166666666666667" frr="0.016666666666666666" success="0.5833333333333334"/>
    <point threshold="0.4783353760850915" far="0.4" frr="0.016666666666666666" success="0.6"/>
    <point threshold="0.4802815711135165" far="0.38333333333333336" frr="0.016666666666666666" success="0.6166666666666667"/>
    <point threshold="0.5037058966947793" far="0.36666666666666664" frr="0.016666666666666666" success="0.6333333333333333"/>
    <point threshold="0.5082676294169254" far="0.35" frr="0.016666666666666666" success="0.65"/>
    <point threshold="0.5085309411617771" far="0.3333333333333333" frr="0.016666666666666666" success="0.6666666666666666"/>
    <point threshold="0.5136917573905927" far="0.31666666666666665" frr="0.016666666666666666" success="0.6833333333333333"/>
    <point threshold="0.5152827767651751" far="0.3" frr="0.016666666666666666" success="0.7"/>
    <point threshold="0.5337842452582684" far="0.2833333333333333" frr="0.016666666666666666" success="0.7166666666666667"/>
    <point threshold="0.5433997794996788" far="0.26666666666666666" frr="0.016666666666666666" success="0.7333333333333333"/>
    <point threshold="0.5512492129768815" far="0.25" frr="0.016666666666666666" success="0.75"/>
    <point threshold="0.5541466425754815" far="0.23333333333333334" frr="0.016666666666666666" success="0.7666666666666667"/>
    <point threshold="0.5859239979894055" far="0.21666666666666667" frr="0.016666666666666666" success="0.7833333333333333"/>
    <point threshold="0.5874563834472225" far="0.2" frr="0.016666666666666666" success="0.8"/>
    <point threshold="0.5889802243880325" far="0.18333333333333332" frr="0.016666666666666666" success="0.8166666666666667"/>
    <point threshold="0.5911786533339317" far="0.16666666666666666" frr="0.016666666666666666" success="0.8333333333333334"/>
    <point threshold="0.5928260281566683" far="0.15" frr="0.016666666666666666" success="0.85"/>
    <point threshold="0.5935212311057695" far="0.13333333333333333" frr="0.016666666666666666" success="0.8666666666666667"/>
    <point threshold="0.594183910670551" far="0.11666666666666667" frr="0.016666666666666666" success="0.8833333333333333"/>
    <point threshold="0.5962867387897339" far="0.1" frr="0.016666666666666666" success="0.9"/>
    <point threshold="0.6220723407366655" far="0.08333333333333333" frr="0.016666666666666666" success="0.9166666666666666"/>
    <point threshold="0.6501005295412351" far="0.06666666666666667" frr="0.016666666666666666" success="0.9333333333333333"/>
    <point threshold="0.6699906579232318" far="0.05" frr="0.016666666666666666" success="0.95"/>
    <point threshold="0.6708851847224379" far="0.03333333333333333" frr="0.016666666666666666" success="0.9666666666666667"/>
    <point threshold="0.7170642479168453" far="0.03333333333333333" frr="0.03333333333333333" success="0.95"/>
    <point threshold="0.736285348250665" far="0.03333333333333333" frr="0.05" success="0.9333333333333333"/>
    <point threshold="0.7548314164139932" far="0.03333333333333333" frr="0.06666666666666667" success="0.9166666666666666"/>
    <point threshold="0.779038742764545" far="0.016666666666666666" frr="0.06666666666666667" success="0.9333333333333333"/>
    <point threshold="0.7808389571043419" far="0.016666666666666666" frr="0.08333333333333333" success="0.9166666666666666"/>
    <point threshold="0.7834439254596843" far="0.016666666666666666" frr="0.1" success="0.9"/>
    <point threshold="0.793478343959878" far="0.016666666666666666" frr="0.11666666666666667" success="0.8833333333333333"/>
    <point threshold="0.8046072011671787" far="0.016666666666666666" frr="0.13333333333333333" success="0.8666666666666667"/>
    <point threshold="0.8061292910693573" far="0.016666666666666666" frr="0.15" success="0.85"/>
    <point threshold="0.8163918532902045" far="0.016666666666666666" frr="0.16666666666666666" success="0.8333333333333334"/>
    <point threshold="0.8177844610319974" far="0.016666666666666666" frr="0.18333333333333332" success="0.8166666666666667"/>
    <point threshold="0.8300879563165422" far="0.016666666666666666" frr="0.2" success="0.8"/>
    <point threshold="0.8339711004716861" far="0.016666666666666666" frr="0.21666666666666667" success="0.7833333333333333"/>
    <point threshold="0.8341438278859976" far="0.016666666666666666" frr="0.23333333333333334" success="0.7666666666666667"/>
    <point threshold="0.8359725847307099" far="0.016666666666666666" frr="0.25" success="0.75"/>
    <point threshold="0.8453707944652823" far="0.016666666666666666" frr="0.26666666666666666" success="0.7333333333333333"/>
    <point threshold="0.8470987459434821" far="0.016666666666666666" frr="0.2833333333333333" success="0.7166666666666667"/>
    <point threshold="0.8489189409006274" far="0.016666666666666666" frr="0.3" success="0.7"/>
    <point threshold="0.8496717334792342" far="0.016666666666666666" frr="0.31666666666666665" success="0.6833333333333333"/>
    <point threshold="0.8508581914511506" far="0.016666666666666666" frr="0.3333333333333333" success="0.6666666666666666"/>
    <point threshold="0.8520071159254189" far="0.016666666666666666" frr="0.35" success="0.65"/>
    <point threshold="0.8581580696852829" far="0.016666666666666666" frr="0.36666666666666664" success="0.6333333333333333"/>
    <point threshold="0.8583977434710446" far="0.016666666666666666" frr="0.38333333333333336" success="0.6166666666666667"/>
    <point threshold="0.8648276060171196" far="0.016666666666666666" frr="0.4" success="0.6"/>
    <point threshold="0.8652075916046077" far="0.016666666666666666" frr="0.4166666666666667" success="0.5833333333333334"/>
    <point threshold="0.8655247631461588" far="0.016666666666666666" frr="0.43333333333333335" success="0.5666666666666667"/>
    <point threshold="0.8665112588781512" far="0.016666666666666666" frr="0.45" success="0.55"/>
    <point threshold="0.8692120981649231" far="0.016666666666666666" frr="0.4666666666666667" success="0.5333333333333333"/>
    <point threshold="0.8695839915868053" far="0.016666666666666666" frr="0.48333333333333334" success="0.5166666666666667"/>
    <point threshold="0.8709118819345483" far="0.016666666666666666" frr="0.5" success="0.5"/>
    <point threshold="0.8734240558849982" far="0.016666666666666666" frr="0.5166666666666667" success="0.48333333333333334"/>
    <point threshold="0.8777049379257366" far="0.016666666666666666" frr="0.5333333333333333" success="0.4666666666666667"/>
    <point threshold="0.8810698588476786" far="0.016666666666666666" frr="0.55" success="0.45"/>
    <point threshold="0.8812905406032618" far="0.016666666666666666" frr="0.5666666666666667" success="0.43333333333333335"/>
    <point threshold="0.8825338773592996" far="0.0" frr="0.5666666666666667" success="0.43333333333333335"/>
    <point threshold="0.8826813964300234" far="0.0" frr="0.5833333333333334" success="0.4166666666666667"/>
    <point threshold="0.8836761467571834" far="0.0" frr="0.6" success="0.4"/>
    <point threshold="0.8839529129570686" far="0.0" frr="0.6166666666666667" success="0.38333333333333336"/>
    <point threshold="0.8869181359448944" far="0.0" frr="0.6333333333333333" success="0.36666666666666664"/>
    <point threshold="0.8892538958161262" far="0.0" frr="0.65" success="0.35"/>
    <point threshold="0.8897980338250393" far="0.0" frr="0.6666666666666666" success="0.3333333333333333"/>
    <point threshold="0.8910636318747523" far="0.0" frr="0.6833333333333333" success="0.31666666666666665"/>
    <point threshold="0.8944759062594199" far="0.0" frr="0.7" success="0.3"/>
    <point threshold="0.8957985505841514" far="0.0" frr="0.7166666666666667" success="0.2833333333333333"/>
    <point threshold="0.8985518672260856" far="0.0" frr="0.7333333333333333" success="0.26666666666666666"/>
    <point threshold="0.9007220361767487" far="0.0" frr="0.75" success="0.25"/>
    <point threshold="0.9016739754662481" far="0.0" frr="0.7666666666666667" success="0.23333333333333334"/>
    <point threshold="0.9026447978998472" far="0.0" frr="0.7833333333333333" success="0.21666666666666667"/>
    <point threshold="0.903348066775008" far="0.0" frr="0.8" success="0.2"/>
    <point threshold="0.9034951068314563" far="0.0" frr="0.8166666666666667" success="0.18333333333333332"/>
    <point threshold="0.9124628006010488" far="0.0" frr="0.8333333333333334" success="0.16666666666666666"/>
    <point threshold="0.912887380595473" far="0.0" frr="0.85" success="0.15"/>
    <point threshold="0.9181408109641108" far="0.0" frr="0.8666666666666667" success="0.13333333333333333"/>
    <point threshold="0.9187732282591429" far="0.0" frr="0.8833333333333333" success="0.11666666666666667"/>
    <point threshold="0.9222866789844015" far="0.0" frr="0.9" success="0.1"/>
    <point threshold="0.9245775082199701" far="0.0" frr="0.9166666666666666" success="0.08333333333333333"/>
    <point threshold="0.9288465593159341" far="0.0" frr="0.9333333333333333" success="0.06666666666666667"/>
    <point threshold="0.9349607883094007" far="0.0" frr="0.95" success="0.05"/>
    <point threshold="0.9351612158855526" far="0.0" frr="0.9666666666666667" success="0.03333333333333333"/>
    <point threshold="0.9395363981737016" far="0.0" frr="0.9833333333333333" success="0.016666666666666666"/>
    <point threshold="0.9598626267218857" far="0.0" frr="1.0" success="0.0"/>
  </sweep>
  <sweep rates="per-pair" eer="0.016666666666666666">
    <point threshold="-0.6808098032830374" far="1.0" frr="0.0"/>
    <point threshold="-0.6808088032830374" far="0.9994252873563219" frr="0.0"/>
    <point threshold="-0.6659537247733454" far="0.9988505747126437" frr="0.0"/>
    <point threshold="-0.6655713806852264" far="0.9982758620689656" frr="0.0"/>
    <point threshold="-0.6605761774315324" far="0.9977011494252873" frr="0.0"/>
    <point threshold="-0.6603383263647306" far="0.9971264367816092" frr="0.0"/>
    <point threshold="-0.6475777107130585" far="0.996551724137931" frr="0.0"/>
    <point threshold="-0.6203569182083826" far="0.9959770114942529" frr="0.0"/>
    <point threshold="-0.615087539283034" far="0.9954022988505747" frr="0.0"/>
    <point threshold="-0.5887818297579346" far="0.9942528735632183" frr="0.0"/>
    <point threshold="-0.5842881198690281" far="0.9936781609195402" frr="0.0"/>
    <point threshold="-0.581173393650906" far="0.9925287356321839" frr="0.0"/>
    <point threshold="-0.5728255636668008" far="0.9908045977011494" frr="0.0"/>
    <point threshold="-0.5533896765663029" far="0.9896551724137931" frr="0.0"/>
    <point threshold="-0.5455325096061113" far="0.9879310344827587" frr="0.0"/>
    <point threshold="-0.5301543433928034" far="0.9862068965517241" frr="0.0"/>
    <point threshold="-0.5152971595758735" far="0.9833333333333333" frr="0.0"/>
    <point threshold="-0.498332312191533" far="0.9810344827586207" frr="0.0"/>
    <point threshold="-0.4894568720263142" far="0.9793103448275862" frr="0.0"/>
    <point threshold="-0.4783724773178359" far="0.9775862068965517" frr="0.0"/>
    <point threshold="-0.4684610432107714" far="0.9741379310344828" frr="0.0"/>
    <point threshold="-0.45224389733888737" far="0.9701149425287356" frr="0.0"/>
    <point threshold="-0.437576230380871" far="0.9649425287356321" frr="0.0"/>
    <point threshold="-0.4290279589580803" far="0.9591954022988506" frr="0.0"/>
    <point threshold="-0.4285797768762166" far="0.9586206896551724" frr="0.0"/>
    <point threshold="-0.41116171999017476" far="0.9522988505747126" frr="0.0"/>
    <point threshold="-0.3924503467732139" far="0.9448275862068966" frr="0.0"/>
    <point threshold="-0.38223445381672294" far="0.9385057471264368" frr="0.0"/>
    <point threshold="-0.379977311289783" far="0.9356321839080459" frr="0.0"/>
    <point threshold="-0.3574249836834225" far="0.924712643678161" frr="0.0"/>
    <point threshold="-0.342868059153891" far="0.917816091954023" frr="0.0"/>
    <point threshold="-0.33389409235791945" far="0.9126436781609195" frr="0.0"/>
    <point threshold="-0.30868247944804306" far="0.8982758620689655" frr="0.0"/>
    <point threshold="-0.308567721996852" far="0.8977011494252873" frr="0.0"/>
    <point threshold="-0.2885187555044765" far="0.8816091954022989" frr="0.0"/>
    <point threshold="-0.2827957924077983" far="0.8770114942528736" frr="0.0"/>
    <point threshold="-0.2690047187936134" far="0.8620689655172413" frr="0.0"/>
    <point threshold="-0.2657048985994731" far="0.8580459770114942" frr="0.0"/>
    <point threshold="-0.26531680986981676" far="0.8568965517241379" frr="0.0"/>
    <point threshold="-0.24615765190789202" far="0.8390804597701149" frr="0.0"/>
    <point threshold="-0.24446806721229963" far="0.8362068965517241" frr="0.0"/>
    <point threshold="-0.22822220113899702" far="0.8160919540229885" frr="0.0"/>
    <point threshold="-0.22464871777243606" far="0.8126436781609195" frr="0.0"/>
    <point threshold="-0.20752175187864044" far="0.7954022988505747" frr="0.0"/>
    <point threshold="-0.19819938301536696" far="0.7816091954022989" frr="0.0"/>
    <point threshold="-0.1927060224479445" far="0.7752873563218391" frr="0.0"/>
    <point threshold="-0.1761937307203081" far="0.7545977011494253" frr="0.0"/>
    <point threshold="-0.16827921149512456" far="0.7459770114942529" frr="0.0"/>
    <point threshold="-0.1623855887911491" far="0.7367816091954023" frr="0.0"/>
    <point threshold="-0.15884372005470698" far="0.7344827586206897" frr="0.0"/>
    <point threshold="-0.14515319825438047" far="0.7137931034482758" frr="0.0"/>
    <point threshold="-0.13764200487356754" far="0.7040229885057471" frr="0.0"/>
    <point threshold="-0.12987333879275015" far="0.6936781609195403" frr="0.0"/>
    <point threshold="-0.11523589066483615" far="0.6729885057471264" frr="0.0"/>
    <point threshold="-0.10498812818722879" far="0.6557471264367816" frr="0.0"/>
    <point threshold="-0.10291763318711873" far="0.6528735632183909" frr="0.0"/>
    <point threshold="-0.0929077727550747" far="0.6327586206896552" frr="0.0"/>
    <point threshold="-0.09209004747544038" far="0.632183908045977" frr="0.0"/>
    <point threshold="-0.07824884301124198" far="0.6120689655172413" frr="0.0"/>
    <point threshold="-0.0662171655020046" far="0.5988505747126437" frr="0.0"/>
    <point threshold="-0.062335781893807556" far="0.5913793103448276" frr="0.0"/>
    <point threshold="-0.04827404199941304" far="0.5712643678160919" frr="0.0"/>
    <point threshold="-0.039257327667850984" far="0.5505747126436782" frr="0.0"/>
    <point threshold="-0.03453997536256042" far="0.5431034482758621" frr="0.0"/>
    <point threshold="-0.02784632953887625" far="0.5327586206896552" frr="0.0"/>
    <point threshold="-0.0262491442616895" far="0.5304597701149425" frr="0.0"/>
    <point threshold="-0.012861225267015164" far="0.5097701149425288" frr="0.0"/>
    <point threshold="-0.0014321879128273128" far="0.4896551724137931" frr="0.0"/>
    <point threshold="0.012229161449000573" far="0.4689655172413793" frr="0.0"/>
    <point threshold="0.013625572760594984" far="0.4666666666666667" frr="0.0"/>
    <point threshold="0.020607207614793985" far="0.45632183908045976" frr="0.0"/>
    <point threshold="0.025118555662195553" far="0.44885057471264367" frr="0.0"/>
    <point threshold="0.038826345539119206" far="0.4281609195402299" frr="0.0"/>
    <point threshold="0.054235959166845475" far="0.40804597701149425" frr="0.0"/>
    <point threshold="0.059804453147210175" far="0.40057471264367817" frr="0.0"/>
    <point threshold="0.06947770084556841" far="0.3873563218390805" frr="0.0"/>
    <point threshold="0.08492436262920897" far="0.36724137931034484" frr="0.0"/>
    <point threshold="0.08527924007594567" far="0.36666666666666664" frr="0.0"/>
    <point threshold="0.10148993135103934" far="0.34655172413793106" frr="0.0"/>
    <point threshold="0.10448085376647692" far="0.34367816091954023" frr="0.0"/>
    <point threshold="0.11795615466329885" far="0.3264367816091954" frr="0.0"/>
    <point threshold="0.12719701390358054" far="0.3057471264367816" frr="0.0"/>
    <point threshold="0.1374782506377539" far="0.29540229885057473" frr="0.0"/>
    <point threshold="0.14357128261355737" far="0.28563218390804596" frr="0.0"/>
    <point threshold="0.16080210421045327" far="0.2649425287356322" frr="0.0"/>
    <point threshold="0.16289382542744818" far="0.26264367816091955" frr="0.0"/>
    <point threshold="0.16775357798905022" far="0.253448275862069" frr="0.0"/>
    <point threshold="0.1717634947373194" far="0.24482758620689654" frr="0.0"/>
    <point threshold="0.19103988206554537" far="0.22413793103448276" frr="0.0"/>
    <point threshold="0.19719355786096465" far="0.217816091954023" frr="0.0"/>
    <point threshold="0.20740052095324513" far="0.20402298850574713" frr="0.0"/>
    <point threshold="0.21991467660356856" far="0.1867816091954023" frr="0.0"/>
    <point threshold="0.22628152379307062" far="0.18333333333333332" frr="0.0"/>
    <point threshold="0.23848922550556673" far="0.1632183908045977" frr="0.0"/>
    <point threshold="0.24034327459918509" far="0.16034482758620688" frr="0.0"/>
    <point threshold="0.259589791886134" far="0.1425287356321839" frr="0.0"/>
    <point threshold="0.26019141261074324" far="0.1413793103448276" frr="0.0"/>
    <point threshold="0.2625066755721751" far="0.13735632183908045" frr="0.0"/>
    <point threshold="0.27560031409560265" far="0.12241379310344827" frr="0.0"/>
    <point threshold="0.2788750045424369" far="0.11781609195402298" frr="0.0"/>
    <point threshold="0.292974138915749" far="0.10172413793103448" frr="0.0"/>
    <point threshold="0.2945254708430327" far="0.10114942528735632" frr="0.0"/>
    <point threshold="0.31274692002639876" far="0.0867816091954023" frr="0.0"/>
    <point threshold="0.3190801016489451" far="0.08160919540229886" frr="0.0"/>
    <point threshold="0.3305170042117052" far="0.07471264367816093" frr="0.0"/>
    <point threshold="0.3499003356938447" far="0.06379310344827586" frr="0.0"/>
    <point threshold="0.352936644683668" far="0.06091954022988506" frr="0.0"/>
    <point threshold="0.3682055553470152" far="0.05459770114942529" frr="0.0"/>
    <point threshold="0.3885649023286433" far="0.047126436781609195" frr="0.0"/>
    <point threshold="0.40202317127242515" far="0.04080459770114943" frr="0.0"/>
    <point threshold="0.40536161369509455" far="0.040229885057471264" frr="0.0"/>
    <point threshold="0.4172297295184361" far="0.034482758620689655" frr="0.0"/>
    <point threshold="0.4256873740179054" far="0.029310344827586206" frr="0.0"/>
    <point threshold="0.4415012442395657" far="0.02528735632183908" frr="0.0"/>
    <point threshold="0.45123907854481893" far="0.02413793103448276" frr="0.016666666666666666"/>
    <point threshold="0.45540270976369635" far="0.021839080459770115" frr="0.016666666666666666"/>
    <point threshold="0.4605071480188259" far="0.020114942528735632" frr="0.016666666666666666"/>
    <point threshold="0.4783353760850915" far="0.01839080459770115" frr="0.016666666666666666"/>
    <point threshold="0.48974134970004696" far="0.016091954022988506" frr="0.016666666666666666"/>
    <point threshold="0.5152827767651751" far="0.013218390804597701" frr="0.016666666666666666"/>
    <point threshold="0.5405376371630123" far="0.011494252873563218" frr="0.016666666666666666"/>
    <point threshold="0.5541466425754815" far="0.009770114942528735" frr="0.016666666666666666"/>
    <point threshold="0.5614549940309709" far="0.008620689655172414" frr="0.016666666666666666"/>
    <point threshold="0.5874563834472225" far="0.006896551724137931" frr="0.016666666666666666"/>
    <point threshold="0.5911786533339317" far="0.005747126436781609" frr="0.016666666666666666"/>
    <point threshold="0.5928260281566683" far="0.005172413793103448" frr="0.016666666666666666"/>
    <point threshold="0.594183910670551" far="0.004022988505747126" frr="0.016666666666666666"/>
    <point threshold="0.5962867387897339" far="0.0034482758620689655" frr="0.016666666666666666"/>
    <point threshold="0.6220723407366655" far="0.0028735632183908046" frr="0.016666666666666666"/>
    <point threshold="0.6501005295412351" far="0.0022988505747126436" frr="0.016666666666666666"/>
    <point threshold="0.6699906579232318" far="0.0017241379310344827" frr="0.016666666666666666"/>
    <point threshold="0.6708851847224379" far="0.0011494252873563218" frr="0.016666666666666666"/>
    <point threshold="0.7170642479168453" far="0.0011494252873563218" frr="0.03333333333333333"/>
    <point threshold="0.736285348250665" far="0.0011494252873563218" frr="0.05"/>
    <point threshold="0.7548314164139932" far="0.0011494252873563218" frr="0.06666666666666667"/>
    <point threshold="0.779038742764545" far="0.0005747126436781609" frr="0.06666666666666667"/>
    <point threshold="0.7808389571043419" far="0.0005747126436781609" frr="0.08333333333333333"/>
    <point threshold="0.7834439254596843" far="0.0005747126436781609" frr="0.1"/>
    <point threshold="0.793478343959878" far="0.0005747126436781609" frr="0.11666666666666667"/>
    <point threshold="0.8046072011671787" far="0.0005747126436781609" frr="0.13333333333333333"/>
    <point threshold="0.8061292910693573" far="0.0005747126436781609" frr="0.15"/>
    <point threshold="0.8163918532902045" far="0.0005747126436781609" frr="0.16666666666666666"/>
    <point threshold="0.8177844610319974" far="0.0005747126436781609" frr="0.18333333333333332"/>
    <point threshold="0.8300879563165422" far="0.0005747126436781609" frr="0.2"/>
    <point threshold="0.8339711004716861" far="0.0005747126436781609" frr="0.21666666666666667"/>
    <point threshold="0.8341438278859976" far="0.0005747126436781609" frr="0.23333333333333334"/>
    <point threshold="0.8359725847307099" far="0.0005747126436781609" frr="0.25"/>
    <point threshold="0.8453707944652823" far="0.0005747126436781609" frr="0.26666666666666666"/>
    <point threshold="0.8470987459434821" far="0.0005747126436781609" frr="0.2833333333333333"/>
    <point threshold="0.8489189409006274" far="0.0005747126436781609" frr="0.3"/>
    <point threshold="0.8496717334792342" far="0.0005747126436781609" frr="0.31666666666666665"/>
    <point threshold="0.8508581914511506" far="0.0005747126436781609" frr="0.3333333333333333"/>
    <point threshold="0.8520071159254189" far="0.0005747126436781609" frr="0.35"/>
    <point threshold="0.8581580696852829" far="0.0005747126436781609" frr="0.36666666666666664"/>
    <point threshold="0.8583977434710446" far="0.0005747126436781609" frr="0.38333333333333336"/>
    <point threshold="0.8648276060171196" far="0.0005747126436781609" frr="0.4"/>
    <point threshold="0.8652075916046077" far="0.0005747126436781609" frr="0.4166666666666667"/>
    <point threshold="0.8655247631461588" far="0.0005747126436781609" frr="0.43333333333333335"/>
    <point threshold="0.8665112588781512" far="0.0005747126436781609" frr="0.45"/>
    <point threshold="0.8692120981649231" far="0.0005747126436781609" frr="0.4666666666666667"/>
    <point threshold="0.8695839915868053" far="0.0005747126436781609" frr="0.48333333333333334"/>
    <point threshold="0.8709118819345483" far="0.0005747126436781609" frr="0.5"/>
    <point threshold="0.8734240558849982" far="0.0005747126436781609" frr="0.5166666666666667"/>
    <point threshold="0.8777049379257366" far="0.0005747126436781609" frr="0.5333333333333333"/>
    <point threshold="0.8810698588476786" far="0.0005747126436781609" frr="0.55"/>
    <point threshold="0.8812905406032618" far="0.0005747126436781609" frr="0.5666666666666667"/>
    <point threshold="0.8825338773592996" far="0.0" frr="0.5666666666666667"/>
    <point threshold="0.8826813964300234" far="0.0" frr="0.5833333333333334"/>
    <point threshold="0.8836761467571834" far="0.0" frr="0.6"/>
    <point threshold="0.8839529129570686" far="0.0" frr="0.6166666666666667"/>
    <point threshold="0.8869181359448944" far="0.0" frr="0.6333333333333333"/>
    <point threshold="0.8892538958161262" far="0.0" frr="0.65"/>
    <point threshold="0.8897980338250393" far="0.0" frr="0.6666666666666666"/>
    <point threshold="0.8910636318747523" far="0.0" frr="0.6833333333333333"/>
    <point threshold="0.8944759062594199" far="0.0" frr="0.7"/>
    <point threshold="0.8957985505841514" far="0.0" frr="0.7166666666666667"/>
    <point threshold="0.8985518672260856" far="0.0" frr="0.7333333333333333"/>
    <point threshold="0.9007220361767487" far="0.0" frr="0.75"/>
    <point threshold="0.9016739754662481" far="0.0" frr="0.7666666666666667"/>
    <point threshold="0.9026447978998472" far="0.0" frr="0.7833333333333333"/>
    <point threshold="0.903348066775008" far="0.0" frr="0.8"/>
    <point threshold="0.9034951068314563" far="0.0" frr="0.8166666666666667"/>
    <point threshold="0.9124628006010488" far="0.0" frr="0.8333333333333334"/>
    <point threshold="0.912887380595473" far="0.0" frr="0.85"/>
    <point threshold="0.9181408109641108" far="0.0" frr="0.8666666666666667"/>
    <point threshold="0.9187732282591429" far="0.0" frr="0.8833333333333333"/>
    <point threshold="0.9222866789844015" far="0.0" frr="0.9"/>
    <point threshold="0.9245775082199701" far="0.0" frr="0.9166666666666666"/>
    <point threshold="0.9288465593159341" far="0.0" frr="0.9333333333333333"/>
    <point threshold="0.9349607883094007" far="0.0" frr="0.95"/>
    <point threshold="0.9351612158855526" far="0.0" frr="0.9666666666666667"/>
    <point threshold="0.9395363981737016" far="0.0" frr="0.9833333333333333"/>
    <point threshold="0.9598626267218857" far="0.0" frr="1.0"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.9833333333333333"/>
    <point rank="2" rate="0.9833333333333333"/>
    <point rank="3" rate="1.0"/>
    <point rank="4" rate="1.0"/>
    <point rank="5" rate="1.0"/>
    <point rank="6" rate="1.0"/>
    <point rank="7" rate="1.0"/>
    <point rank="8" rate="1.0"/>
    <point rank="9" rate="1.0"/>
    <point rank="10" rate="1.0"/>
    <point rank="11" rate="1.0"/>
    <point rank="12" rate="1.0"/>
    <point rank="13" rate="1.0"/>
    <point rank="14" rate="1.0"/>
    <point rank="15" rate="1.0"/>
    <point rank="16" rate="1.0"/>
    <point rank="17" rate="1.0"/>
    <point rank="18" rate="1.0"/>
    <point rank="19" rate="1.0"/>
    <point rank="20" rate="1.0"/>
    <point rank="21" rate="1.0"/>
    <point rank="22" rate="1.0"/>
    <point rank="23" rate="1.0"/>
    <point rank="24" rate="1.0"/>
    <point rank="25" rate="1.0"/>
    <point rank="26" rate="1.0"/>
    <point rank="27" rate="1.0"/>
    <point rank="28" rate="1.0"/>
    <point rank="29" rate="1.0"/>
    <point rank="30" rate="1.0"/>
  </cmc>
  <histogram>
    <bin low="-0.6808088032830374" high="-0.6397920175329144" genuine="0" impostor="6"/>
    <bin low="-0.6397920175329144" high="-0.5987752317827912" genuine="0" impostor="3"/>
    <bin low="-0.5987752317827912" high="-0.5577584460326681" genuine="0" impostor="7"/>
    <bin low="-0.5577584460326681" high="-0.5167416602825451" genuine="0" impostor="12"/>
    <bin low="-0.5167416602825451" high="-0.475724874532422" genuine="0" impostor="15"/>
    <bin low="-0.475724874532422" high="-0.43470808878229894" genuine="0" impostor="20"/>
    <bin low="-0.43470808878229894" high="-0.3936913030321758" genuine="0" impostor="31"/>
    <bin low="-0.3936913030321758" high="-0.3526745172820528" genuine="0" impostor="38"/>
    <bin low="-0.3526745172820528" high="-0.3116577315319297" genuine="0" impostor="38"/>
    <bin low="-0.3116577315319297" high="-0.27064094578180664" genuine="0" impostor="69"/>
    <bin low="-0.27064094578180664" high="-0.2296241600316835" genuine="0" impostor="79"/>
    <bin low="-0.2296241600316835" high="-0.18860737428156038" genuine="0" impostor="80"/>
    <bin low="-0.18860737428156038" high="-0.14759058853143742" genuine="0" impostor="91"/>
    <bin low="-0.14759058853143742" high="-0.10657380278131418" genuine="0" impostor="104"/>
    <bin low="-0.10657380278131418" high="-0.06555701703119121" genuine="0" impostor="109"/>
    <bin low="-0.06555701703119121" high="-0.024540231281068137" genuine="0" impostor="117"/>
    <bin low="-0.024540231281068137" high="0.016476554469054994" genuine="0" impostor="117"/>
    <bin low="0.016476554469054994" high="0.05749334021917796" genuine="0" impostor="100"/>
    <bin low="0.05749334021917796" high="0.0985101259693012" genuine="0" impostor="98"/>
    <bin low="0.0985101259693012" high="0.13952691171942416" genuine="0" impostor="98"/>
    <bin low="0.13952691171942416" high="0.1805436974695473" genuine="0" impostor="98"/>
    <bin low="0.1805436974695473" high="0.22156048321967037" genuine="0" impostor="86"/>
    <bin low="0.22156048321967037" high="0.2625772689697935" genuine="0" impostor="85"/>
    <bin low="0.2625772689697935" high="0.30359405471991663" genuine="0" impostor="75"/>
    <bin low="0.30359405471991663" high="0.3446108404700396" genuine="0" impostor="45"/>
    <bin low="0.3446108404700396" high="0.38562762622016267" genuine="0" impostor="32"/>
    <bin low="0.38562762622016267" high="0.4266444119702858" genuine="0" impostor="37"/>
    <bin low="0.4266444119702858" high="0.4676611977204089" genuine="1" impostor="16"/>
    <bin low="0.4676611977204089" high="0.508677983470532" genuine="0" impostor="9"/>
    <bin low="0.508677983470532" high="0.549694769220655" genuine="0" impostor="6"/>
    <bin low="0.549694769220655" high="0.5907115549707781" genuine="0" impostor="8"/>
    <bin low="0.5907115549707781" high="0.6317283407209011" genuine="0" impostor="6"/>
    <bin low="0.6317283407209011" high="0.6727451264710242" genuine="0" impostor="3"/>
    <bin low="0.6727451264710242" high="0.7137619122211474" genuine="0" impostor="0"/>
    <bin low="0.7137619122211474" high="0.7547786979712703" genuine="2" impostor="0"/>
    <bin low="0.7547786979712703" high="0.7957954837213934" genuine="4" impostor="1"/>
    <bin low="0.7957954837213934" high="0.8368122694715165" genuine="8" impostor="0"/>
    <bin low="0.8368122694715165" high="0.8778290552216397" genuine="17" impostor="0"/>
    <bin low="0.8778290552216397" high="0.9188458409717628" genuine="21" impostor="1"/>
    <bin low="0.9188458409717628" high="0.9598626267218857" genuine="7" impostor="0"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="2" reference="10" score="0.8825338773592996"/>
    <pair genuine="false" test="16" reference="4" score="0.779038742764545"/>
    <pair genuine="false" test="21" reference="29" score="0.6708851847224379"/>
    <pair genuine="false" test="9" reference="3" score="0.6699906579232318"/>
    <pair genuine="false" test="56" reference="2" score="0.6501005295412351"/>
    <pair genuine="false" test="32" reference="3" score="0.6220723407366655"/>
    <pair genuine="true" test="2" reference="1" score="0.45123907854481893"/>
    <pair genuine="true" test="17" reference="8" score="0.7170642479168453"/>
    <pair genuine="true" test="27" reference="13" score="0.736285348250665"/>
    <pair genuine="true" test="55" reference="27" score="0.7548314164139932"/>
    <pair genuine="true" test="56" reference="28" score="0.7808389571043419"/>
    <pair genuine="true" test="54" reference="27" score="0.7834439254596843"/>
  </extremes>
  <references>
    <reference image="0.jpg" subject="p0" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="3.jpg" subject="p1" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="6.jpg" subject="p2" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="9.jpg" subject="p3" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="12.jpg" subject="p4" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="15.jpg" subject="p5" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="18.jpg" subject="p6" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="21.jpg" subject="p7" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="24.jpg" subject="p8" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="27.jpg" subject="p9" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="30.jpg" subject="p10" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="33.jpg" subject="p11" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="36.jpg" subject="p12" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="39.jpg" subject="p13" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="42.jpg" subject="p14" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="45.jpg" subject="p15" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="48.jpg" subject="p16" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="51.jpg" subject="p17" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="54.jpg" subject="p18" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="57.jpg" subject="p19" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="60.jpg" subject="p20" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="63.jpg" subject="p21" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="66.jpg" subject="p22" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="69.jpg" subject="p23" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="72.jpg" subject="p24" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="75.jpg" subject="p25" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="78.jpg" subject="p26" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="81.jpg" subject="p27" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="84.jpg" subject="p28" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="87.jpg" subject="p29" outcome="ok">
      <group name="site" value="b"/>
    </reference>
  </references>
  <tests>
    <test image="1.jpg" subject="p0" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="2.jpg" subject="p0" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="4.jpg" subject="p1" outcome="both-errors">
      <group name="site" value="b"/>
    </test>
    <test image="5.jpg" subject="p1" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="7.jpg" subject="p2" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="8.jpg" subject="p2" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="10.jpg" subject="p3" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="11.jpg" subject="p3" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="13.jpg" subject="p4" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="14.jpg" subject="p4" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="16.jpg" subject="p5" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="17.jpg" subject="p5" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="19.jpg" subject="p6" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="20.jpg" subject="p6" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="22.jpg" subject="p7" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="23.jpg" subject="p7" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="25.jpg" subject="p8" outcome="false-accept">
      <group name="site" value="a"/>
    </test>
    <test image="26.jpg" subject="p8" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="28.jpg" subject="p9" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="29.jpg" subject="p9" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="31.jpg" subject="p10" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="32.jpg" subject="p10" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="34.jpg" subject="p11" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="35.jpg" subject="p11" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="37.jpg" subject="p12" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="38.jpg" subject="p12" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="40.jpg" subject="p13" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="41.jpg" subject="p13" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="43.jpg" subject="p14" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="44.jpg" subject="p14" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="46.jpg" subject="p15" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="47.jpg" subject="p15" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="49.jpg" subject="p16" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="50.jpg" subject="p16" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="52.jpg" subject="p17" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="53.jpg" subject="p17" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="55.jpg" subject="p18" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="56.jpg" subject="p18" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="58.jpg" subject="p19" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="59.jpg" subject="p19" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="61.jpg" subject="p20" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="62.jpg" subject="p20" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="64.jpg" subject="p21" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="65.jpg" subject="p21" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="67.jpg" subject="p22" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="68.jpg" subject="p22" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="70.jpg" subject="p23" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="71.jpg" subject="p23" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="73.jpg" subject="p24" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="74.jpg" subject="p24" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="76.jpg" subject="p25" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="77.jpg" subject="p25" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="79.jpg" subject="p26" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="80.jpg" subject="p26" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="82.jpg" subject="p27" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="83.jpg" subject="p27" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="85.jpg" subject="p28" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="86.jpg" subject="p28" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="88.jpg" subject="p29" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="89.jpg" subject="p29" outcome="success">
      <group name="site" value="b"/>
    </test>
  </tests>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="0.44871818369712985" digits="4" far="0.02413793103448276" frr="0.0" fmr="0.02413793103448276" fnmr="0.0" false-accepts="42" impostor-trials="1740" false-rejects="0" genuine-trials="60" far-low="0.012692900044946942" far-high="0.04164085305010509" frr-low="0.0" frr-high="0.05291605345333296" effective-trials="376.25216837631297" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="0.6939747163196416" digits="4" far="0.0011494252873563218" frr="0.016666666666666666" fmr="0.0011494252873563218" fnmr="0.016666666666666666" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="1.2924022133264934e-05" far-high="0.007548148757052125" frr-low="0.0006837463052196124" frr-high="0.0809282724858212" effective-trials="544.5361629772466" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.001" threshold="0.7799388499344435" digits="4" far="0.0005747126436781609" frr="0.06666666666666667" fmr="0.0005747126436781609" fnmr="0.06666666666666667" false-accepts="1" impostor-trials="1740" false-rejects="4" genuine-trials="60" far-low="8.98261016679669e-08" far-high="0.006550505516203758" frr-low="0.021713286011383226" frr-high="0.15082430686657822" effective-trials="544.5361629772466" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="open-set" far-max="0.2" threshold="0.6861" digits="6" far="0.02298850574712644" frr="0.01666666666666672" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="0.00025844870935994675" far-high="0.14061271588168386" frr-low="0.0006837463052196124" frr-high="0.08092827248582128" effective-trials="544.5361629772466" gallery="20" basis="measured" confidence="0.95" origin="given"/>
  <measured rates="open-set" far-max="0.2" threshold="0.6861" digits="6" far="0.02298850574712644" frr="0.01666666666666672" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="0.00025844870935994675" far-high="0.14061271588168386" frr-low="0.0006837463052196124" frr-high="0.08092827248582128" effective-trials="544.5361629772466" gallery="20" basis="measured" confidence="0.95" origin="given"/>
</result>
