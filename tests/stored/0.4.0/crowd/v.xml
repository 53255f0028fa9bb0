<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="4dbd2f40224f1051f71b802fb2c6412b488ed6f17e36d5e55cfbb9a54977f849" algorithm="v" kind="identification" status="complete" created="2026-12-31T15:06:22.556+00:00" stand="0.4.0">
  <run rates="per-test" far-max="0.2" gallery="40" as-measured="false" far-from-clause="false" faces="true" protocol="identification" fingerprint="38b7d5a5ed7f7d30" scores-file="v.f4743318e8ea.npz" scores="similarity" partial="false" template-bytes="128" metric="cosine" results-folder="file:///site/crowd" command="stand run --out crowd --far-max 20% --embeddings old.npy --labels vectors.csv --name v --gallery 40 --distractors absent.npy" seal="4e678f9c4b61243b">
    <setting name="far_max" value="0.2"/>
  </run>
  <operating-point rates="per-test" far-max="0.2" threshold="0.7008410535832383" digits="4" far="0.05" frr="0.016666666666666666" success="0.95" false-accepts="3" impostor-trials="60" false-rejects="1" genuine-trials="60" far-low="0.0032739698783519344" far-high="0.20368041718260152" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="22.16726265572254" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="0.2917558787998532" digits="5" far="0.1272108843537415" frr="0.0" fmr="0.1272108843537415" fnmr="0.0" false-accepts="374" impostor-trials="2940" false-rejects="0" genuine-trials="60" far-low="0.1056034535017788" far-high="0.15153895035737755" frr-low="0.0" frr-high="0.07950690793156298" effective-trials="611.5500323986747" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" reason="there are no strangers: every test subject has a reference" lack="no-strangers"/>
  <groups>
    <group column="site" value="a" images="30">
      <operating-point rates="per-test" threshold="0.7008" digits="6" far="0.06666666666666667" frr="0.0" success="0.9333333333333333" false-accepts="2" impostor-trials="30" false-rejects="0" genuine-trials="30" far-low="0.0006871417484149989" far-high="0.3691801468083327" frr-low="0.0" frr-high="0.1665779801960549" effective-trials="9.240636974692842" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="30">
      <operating-point rates="per-test" threshold="0.7008" digits="6" far="0.03333333333333333" frr="0.03333333333333333" success="0.9666666666666667" false-accepts="1" impostor-trials="30" false-rejects="1" genuine-trials="30" far-low="7.932813229949431e-05" far-high="0.24711454220696422" frr-low="0.0005516581370065277" frr-high="0.18740075715089097" effective-trials="13.748264768339101" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.05">
    <point threshold="0.29182371050725664" far="1.0" frr="0.0" success="0.0"/>
    <point threshold="0.2918247105072566" far="1.0" frr="0.016666666666666666" success="0.0"/>
    <point threshold="0.3573479557200758" far="0.9833333333333333" frr="0.016666666666666666" success="0.016666666666666666"/>
    <point threshold="0.35795365420715547" far="0.9666666666666667" frr="0.016666666666666666" success="0.03333333333333333"/>
    <point threshold="0.3611112334404556" far="0.95" frr="0.016666666666666666" success="0.05"/>
    <point threshold="0.387216391582336" far="0.9333333333333333" frr="0.016666666666666666" success="0.06666666666666667"/>
    <point threshold="0.3920024669077711" far="0.9166666666666666" frr="0.016666666666666666" success="0.08333333333333333"/>
    <point threshold="0.4019901623921218" far="0.9" frr="0.016666666666666666" success="0.1"/>
    <point threshold="0.4035105563781322" far="0.8833333333333333" frr="0.016666666666666666" success="0.11666666666666667"/>
    <point threshold="0.4083493052567347" far="0.8666666666666667" frr="0.016666666666666666" success="0.13333333333333333"/>
    <point threshold="0.4118287806277498" far="0.85" frr="0.016666666666666666" success="0.15"/>
    <point threshold="0.423393413283978" far="0.8333333333333334" frr="0.016666666666666666" success="0.16666666666666666"/>
    <point threshold="0.42572108560689953" far="0.8166666666666667" frr="0.016666666666666666" success="0.18333333333333332"/>
    <point threshold="0.4304148666833713" far="0.8" frr="0.016666666666666666" success="0.2"/>
    <point threshold="0.43217400288612073" far="0.7833333333333333" frr="0.016666666666666666" success="0.21666666666666667"/>
    <point threshold="0.43234637794758773" far="0.7666666666666667" frr="0.016666666666666666" success="0.23333333333333334"/>
    <point threshold="0.4450466372805827" far="0.75" frr="0.016666666666666666" success="0.25"/>
    <point threshold="0.4672516658739494" far="0.7333333333333333" frr="0.016666666666666666" success="0.26666666666666666"/>
    <point threshold="0.47269743642565676" far="0.7166666666666667" frr="0.016666666666666666" success="0.2833333333333333"/>
    <point threshold="0.47389058844169374" far="0.7" frr="0.016666666666666666" success="0.3"/>
    <point threshold="0.5004025459196279" far="0.6833333333333333" frr="0.016666666666666666" success="0.31666666666666665"/>
    <point threshold="0.5035502236319191" far="0.6666666666666666" frr="0.016666666666666666" success="0.3333333333333333"/>
    <point threshold="0.5042467361694596" far="0.65" frr="0.016666666666666666" success="0.35"/>
    <point threshold="0.5053106661169265" far="0.6333333333333333" frr="0.016666666666666666" success="0.36666666666666664"/>
    <point threshold="0.5100420950491186" far="0.6166666666666667" frr="0.016666666666666666" success="0.38333333333333336"/>
    <point threshold="0.5114163778508098" far="0.6" frr="0.016666666666666666" success="0.4"/>
    <point threshold="0.5199150093973919" far="0.5833333333333334" frr="0.016666666666666666" success="0.4166666666666667"/>
    <point threshold="0.5211102144526368" far="0.5666666666666667" frr="0.016666666666666666" success="0.43333333333333335"/>
    <point threshold="0.5237471490656601" far="0.55" frr="0.016666666666666666" success="0.45"/>
    <point threshold="0.524872672403128" far="0.5333333333333333" frr="0.016666666666666666" success="0.4666666666666667"/>
    <point threshold="0.529026872712" far="0.5166666666666667" frr="0.016666666666666666" success="0.48333333333333334"/>
    <point threshold="0.5308268501341795" far="0.5" frr="0.016666666666666666" success="0.5"/>
    <point threshold="0.5326750887282612" far="0.48333333333333334" frr="0.016666666666666666" success="0.5166666666666667"/>
    <point threshold="0.5332765924296189" far="0.4666666666666667" frr="0.016666666666666666" success="0.5333333333333333"/>
    <point threshold="0.5391211797357851" far="0.45" frr="0.016666666666666666" success="0.55"/>
    <point threshold="0.5521633726338986" far="0.43333333333333335" frr="0.016666666666666666" success="0.5666666666666667"/>
    <point threshold="0.5564804947193575" far="0.4166666666666667" frr="0.016666666666666666" success="0.5833333333333334"/>
    <point threshold="0.5592756100814232" far="0.4" frr="0.016666666666666666" success="0.6"/>
    <point threshold="0.5607211255102065" far="0.38333333333333336" frr="0.016666666666666666" success="0.6166666666666667"/>
    <point threshold="0.5634692722364861" far="0.36666666666666664" frr="0.016666666666666666" success="0.6333333333333333"/>
    <point threshold="0.5653178391774584" far="0.35" frr="0.016666666666666666" success="0.65"/>
    <point threshold="0.5713701263495142" far="0.3333333333333333" frr="0.016666666666666666" success="0.6666666666666666"/>
    <point threshold="0.5732337983432452" far="0.31666666666666665" frr="0.016666666666666666" success="0.6833333333333333"/>
    <point threshold="0.5749473095035245" far="0.3" frr="0.016666666666666666" success="0.7"/>
    <point threshold="0.581778604320278" far="0.2833333333333333" frr="0.016666666666666666" success="0.7166666666666667"/>
    <point threshold="0.5857362340234903" far="0.26666666666666666" frr="0.016666666666666666" success="0.7333333333333333"/>
    <point threshold="0.5878336925538671" far="0.25" frr="0.016666666666666666" success="0.75"/>
    <point threshold="0.5883490242074215" far="0.23333333333333334" frr="0.016666666666666666" success="0.7666666666666667"/>
    <point threshold="0.5941615336189003" far="0.21666666666666667" frr="0.016666666666666666" success="0.7833333333333333"/>
    <point threshold="0.6039667924216302" far="0.2" frr="0.016666666666666666" success="0.8"/>
    <point threshold="0.6096995206562481" far="0.18333333333333332" frr="0.016666666666666666" success="0.8166666666666667"/>
    <point threshold="0.6146514359520178" far="0.16666666666666666" frr="0.016666666666666666" success="0.8333333333333334"/>
    <point threshold="0.6158599978026174" far="0.15" frr="0.016666666666666666" success="0.85"/>
    <point threshold="0.6196286339619923" far="0.13333333333333333" frr="0.016666666666666666" success="0.8666666666666667"/>
    <point threshold="0.6245385481326716" far="0.11666666666666667" frr="0.016666666666666666" success="0.8833333333333333"/>
    <point threshold="0.6425150904650908" far="0.1" frr="0.016666666666666666" success="0.9"/>
    <point threshold="0.6529080939295653" far="0.08333333333333333" frr="0.016666666666666666" success="0.9166666666666666"/>
    <point threshold="0.6695409485623272" far="0.06666666666666667" frr="0.016666666666666666" success="0.9333333333333333"/>
    <point threshold="0.6991150567832091" far="0.05" frr="0.016666666666666666" success="0.95"/>
    <point threshold="0.7025670503832676" far="0.05" frr="0.03333333333333333" success="0.9333333333333333"/>
    <point threshold="0.7160335856553555" far="0.05" frr="0.05" success="0.9166666666666666"/>
    <point threshold="0.718327458642593" far="0.03333333333333333" frr="0.05" success="0.9333333333333333"/>
    <point threshold="0.7321395893675005" far="0.03333333333333333" frr="0.06666666666666667" success="0.9166666666666666"/>
    <point threshold="0.7322414615305664" far="0.03333333333333333" frr="0.08333333333333333" success="0.9"/>
    <point threshold="0.7457571559187753" far="0.03333333333333333" frr="0.1" success="0.8833333333333333"/>
    <point threshold="0.7481569178659393" far="0.03333333333333333" frr="0.11666666666666667" success="0.8666666666666667"/>
    <point threshold="0.7556662417847128" far="0.03333333333333333" frr="0.13333333333333333" success="0.85"/>
    <point threshold="0.760346158690692" far="0.03333333333333333" frr="0.15" success="0.8333333333333334"/>
    <point threshold="0.7667501476434743" far="0.016666666666666666" frr="0.15" success="0.85"/>
    <point threshold="0.7709598621647734" far="0.016666666666666666" frr="0.16666666666666666" success="0.8333333333333334"/>
    <point threshold="0.7826256580067718" far="0.016666666666666666" frr="0.18333333333333332" success="0.8166666666666667"/>
    <point threshold="0.785690687616409" far="0.016666666666666666" frr="0.2" success="0.8"/>
    <point threshold="0.7910788514550655" far="0.016666666666666666" frr="0.21666666666666667" success="0.7833333333333333"/>
    <point threshold="0.7912163840310381" far="0.016666666666666666" frr="0.23333333333333334" success="0.7666666666666667"/>
    <point threshold="0.8045700517845882" far="0.0" frr="0.23333333333333334" success="0.7666666666666667"/>
    <point threshold="0.8125494578072798" far="0.0" frr="0.25" success="0.75"/>
    <point threshold="0.8204032686150461" far="0.0" frr="0.26666666666666666" success="0.7333333333333333"/>
    <point threshold="0.8275601008656898" far="0.0" frr="0.2833333333333333" success="0.7166666666666667"/>
    <point threshold="0.8367928504150759" far="0.0" frr="0.3" success="0.7"/>
    <point threshold="0.8416798216082377" far="0.0" frr="0.31666666666666665" success="0.6833333333333333"/>
    <point threshold="0.8469405706525176" far="0.0" frr="0.3333333333333333" success="0.6666666666666666"/>
    <point threshold="0.8526527899150412" far="0.0" frr="0.35" success="0.65"/>
    <point threshold="0.8608586807472361" far="0.0" frr="0.36666666666666664" success="0.6333333333333333"/>
    <point threshold="0.862975392054383" far="0.0" frr="0.38333333333333336" success="0.6166666666666667"/>
    <point threshold="0.8649598291410662" far="0.0" frr="0.4" success="0.6"/>
    <point threshold="0.8669944207939196" far="0.0" frr="0.4166666666666667" success="0.5833333333333334"/>
    <point threshold="0.869426829277575" far="0.0" frr="0.43333333333333335" success="0.5666666666666667"/>
    <point threshold="0.8696340517497976" far="0.0" frr="0.45" success="0.55"/>
    <point threshold="0.8726480417787487" far="0.0" frr="0.4666666666666667" success="0.5333333333333333"/>
    <point threshold="0.875718725533754" far="0.0" frr="0.48333333333333334" success="0.5166666666666667"/>
    <point threshold="0.8828613916745688" far="0.0" frr="0.5" success="0.5"/>
    <point threshold="0.8832437317470279" far="0.0" frr="0.5166666666666667" success="0.48333333333333334"/>
    <point threshold="0.8839275745460703" far="0.0" frr="0.5333333333333333" success="0.4666666666666667"/>
    <point threshold="0.891639867858013" far="0.0" frr="0.55" success="0.45"/>
    <point threshold="0.8922918743872599" far="0.0" frr="0.5666666666666667" success="0.43333333333333335"/>
    <point threshold="0.8929451951445692" far="0.0" frr="0.5833333333333334" success="0.4166666666666667"/>
    <point threshold="0.8944201591681633" far="0.0" frr="0.6" success="0.4"/>
    <point threshold="0.8949842129429805" far="0.0" frr="0.6166666666666667" success="0.38333333333333336"/>
    <point threshold="0.8999403812630161" far="0.0" frr="0.6333333333333333" success="0.36666666666666664"/>
    <point threshold="0.9043718708396281" far="0.0" frr="0.65" success="0.35"/>
    <point threshold="0.9050715222132225" far="0.0" frr="0.6666666666666666" success="0.3333333333333333"/>
    <point threshold="0.9066953572534798" far="0.0" frr="0.6833333333333333" success="0.31666666666666665"/>
    <point threshold="0.91120364946508" far="0.0" frr="0.7" success="0.3"/>
    <point threshold="0.916475301493861" far="0.0" frr="0.7166666666666667" success="0.2833333333333333"/>
    <point threshold="0.9165500519063372" far="0.0" frr="0.7333333333333333" success="0.26666666666666666"/>
    <point threshold="0.9174480014791527" far="0.0" frr="0.75" success="0.25"/>
    <point threshold="0.9182446545331725" far="0.0" frr="0.7666666666666667" success="0.23333333333333334"/>
    <point threshold="0.9185584560681315" far="0.0" frr="0.7833333333333333" success="0.21666666666666667"/>
    <point threshold="0.9189056684086786" far="0.0" frr="0.8" success="0.2"/>
    <point threshold="0.9209094966687283" far="0.0" frr="0.8166666666666667" success="0.18333333333333332"/>
    <point threshold="0.9267994181424841" far="0.0" frr="0.8333333333333334" success="0.16666666666666666"/>
    <point threshold="0.9319426840874546" far="0.0" frr="0.85" success="0.15"/>
    <point threshold="0.936658004937556" far="0.0" frr="0.8666666666666667" success="0.13333333333333333"/>
    <point threshold="0.9378632198511698" far="0.0" frr="0.8833333333333333" success="0.11666666666666667"/>
    <point threshold="0.9407716069061157" far="0.0" frr="0.9" success="0.1"/>
    <point threshold="0.9421156796270231" far="0.0" frr="0.9166666666666666" success="0.08333333333333333"/>
    <point threshold="0.9432840900459417" far="0.0" frr="0.9333333333333333" success="0.06666666666666667"/>
    <point threshold="0.9433879853518873" far="0.0" frr="0.95" success="0.05"/>
    <point threshold="0.9492090552527488" far="0.0" frr="0.9666666666666667" success="0.03333333333333333"/>
    <point threshold="0.9498704160514789" far="0.0" frr="0.9833333333333333" success="0.016666666666666666"/>
    <point threshold="0.9534950932440307" far="0.0" frr="1.0" success="0.0"/>
  </sweep>
  <sweep rates="per-pair" eer="0.016666666666666666">
    <point threshold="-0.7957065705802413" far="1.0" frr="0.0"/>
    <point threshold="-0.7957055705802413" far="0.9996598639455783" frr="0.0"/>
    <point threshold="-0.7744599942216187" far="0.9993197278911564" frr="0.0"/>
    <point threshold="-0.7561782552082268" far="0.9989795918367347" frr="0.0"/>
    <point threshold="-0.7146516797463744" far="0.998639455782313" frr="0.0"/>
    <point threshold="-0.6590286047593765" far="0.9982993197278912" frr="0.0"/>
    <point threshold="-0.6580299941161444" far="0.9979591836734694" frr="0.0"/>
    <point threshold="-0.653281840275699" far="0.9976190476190476" frr="0.0"/>
    <point threshold="-0.6373348065255768" far="0.9972789115646259" frr="0.0"/>
    <point threshold="-0.6250219560005079" far="0.9965986394557823" frr="0.0"/>
    <point threshold="-0.6240532114203554" far="0.9959183673469387" frr="0.0"/>
    <point threshold="-0.6128491064485682" far="0.9952380952380953" frr="0.0"/>
    <point threshold="-0.6053660755502391" far="0.9945578231292517" frr="0.0"/>
    <point threshold="-0.5889561938468826" far="0.9935374149659864" frr="0.0"/>
    <point threshold="-0.5796494985805714" far="0.992517006802721" frr="0.0"/>
    <point threshold="-0.5605121502387393" far="0.991156462585034" frr="0.0"/>
    <point threshold="-0.5547973438902847" far="0.9894557823129252" frr="0.0"/>
    <point threshold="-0.5432052561513848" far="0.9877551020408163" frr="0.0"/>
    <point threshold="-0.5218653152661482" far="0.9857142857142858" frr="0.0"/>
    <point threshold="-0.512087180502268" far="0.9829931972789115" frr="0.0"/>
    <point threshold="-0.4979254434147512" far="0.9799319727891157" frr="0.0"/>
    <point threshold="-0.492613402871544" far="0.9792517006802721" frr="0.0"/>
    <point threshold="-0.48157524494794496" far="0.976530612244898" frr="0.0"/>
    <point threshold="-0.4654844468891124" far="0.9724489795918367" frr="0.0"/>
    <point threshold="-0.4515335004999415" far="0.9673469387755103" frr="0.0"/>
    <point threshold="-0.4337654793976763" far="0.9615646258503401" frr="0.0"/>
    <point threshold="-0.4267542030313171" far="0.958843537414966" frr="0.0"/>
    <point threshold="-0.41535444061355903" far="0.9547619047619048" frr="0.0"/>
    <point threshold="-0.40114425927825154" far="0.9469387755102041" frr="0.0"/>
    <point threshold="-0.38529266081754054" far="0.9384353741496598" frr="0.0"/>
    <point threshold="-0.383691547541795" far="0.9374149659863945" frr="0.0"/>
    <point threshold="-0.35816396335547845" far="0.9261904761904762" frr="0.0"/>
    <point threshold="-0.3473999551359291" far="0.9180272108843538" frr="0.0"/>
    <point threshold="-0.3424301684403867" far="0.9132653061224489" frr="0.0"/>
    <point threshold="-0.32508553139513763" far="0.8979591836734694" frr="0.0"/>
    <point threshold="-0.3248763185991411" far="0.8976190476190476" frr="0.0"/>
    <point threshold="-0.3009373539249085" far="0.8799319727891156" frr="0.0"/>
    <point threshold="-0.29769559096232856" far="0.8772108843537415" frr="0.0"/>
    <point threshold="-0.2766256919426779" far="0.8585034013605443" frr="0.0"/>
    <point threshold="-0.2755275601929052" far="0.8568027210884354" frr="0.0"/>
    <point threshold="-0.2637272883120792" far="0.8493197278911565" frr="0.0"/>
    <point threshold="-0.2519801562792852" far="0.8363945578231292" frr="0.0"/>
    <point threshold="-0.24817433774624686" far="0.8336734693877551" frr="0.0"/>
    <point threshold="-0.22637718702929285" far="0.8159863945578232" frr="0.0"/>
    <point threshold="-0.21143486943411857" far="0.8040816326530612" frr="0.0"/>
    <point threshold="-0.20372883384402612" far="0.795578231292517" frr="0.0"/>
    <point threshold="-0.187303142196632" far="0.7751700680272109" frr="0.0"/>
    <point threshold="-0.1821696286129083" far="0.7693877551020408" frr="0.0"/>
    <point threshold="-0.16982440729962484" far="0.7547619047619047" frr="0.0"/>
    <point threshold="-0.1548858565338447" far="0.7343537414965986" frr="0.0"/>
    <point threshold="-0.15121581805100803" far="0.7285714285714285" frr="0.0"/>
    <point threshold="-0.1451613477103034" far="0.7214285714285714" frr="0.0"/>
    <point threshold="-0.1363077392742323" far="0.7139455782312926" frr="0.0"/>
    <point threshold="-0.12340687851813237" far="0.6935374149659864" frr="0.0"/>
    <point threshold="-0.1151024638257336" far="0.6806122448979591" frr="0.0"/>
    <point threshold="-0.11130547655756602" far="0.6731292517006803" frr="0.0"/>
    <point threshold="-0.09769540620863278" far="0.6527210884353741" frr="0.0"/>
    <point threshold="-0.08506605948669084" far="0.632312925170068" frr="0.0"/>
    <point threshold="-0.07755910575010755" far="0.6238095238095238" frr="0.0"/>
    <point threshold="-0.0704612351718427" far="0.6129251700680272" frr="0.0"/>
    <point threshold="-0.06955844013369616" far="0.611904761904762" frr="0.0"/>
    <point threshold="-0.056931476643709254" far="0.5914965986394558" frr="0.0"/>
    <point threshold="-0.03984395402695501" far="0.5710884353741497" frr="0.0"/>
    <point threshold="-0.03446069518025033" far="0.5574829931972789" frr="0.0"/>
    <point threshold="-0.030926800027890108" far="0.5506802721088435" frr="0.0"/>
    <point threshold="-0.014777396101783096" far="0.5302721088435374" frr="0.0"/>
    <point threshold="-0.008298468294667854" far="0.5207482993197279" frr="0.0"/>
    <point threshold="-0.0002946215060426318" far="0.5098639455782313" frr="0.0"/>
    <point threshold="0.011645017948317137" far="0.4897959183673469" frr="0.0"/>
    <point threshold="0.018084965528655232" far="0.47891156462585033" frr="0.0"/>
    <point threshold="0.022693644033344125" far="0.46938775510204084" frr="0.0"/>
    <point threshold="0.03514505452676972" far="0.4489795918367347" frr="0.0"/>
    <point threshold="0.038264959739408765" far="0.4421768707482993" frr="0.0"/>
    <point threshold="0.05245271016154466" far="0.42857142857142855" frr="0.0"/>
    <point threshold="0.06781158336495094" far="0.40816326530612246" frr="0.0"/>
    <point threshold="0.07941607829556863" far="0.3877551020408163" frr="0.0"/>
    <point threshold="0.07973971861187863" far="0.386734693877551" frr="0.0"/>
    <point threshold="0.08787955934141141" far="0.3758503401360544" frr="0.0"/>
    <point threshold="0.0933425621788771" far="0.3673469387755102" frr="0.0"/>
    <point threshold="0.10676693088340249" far="0.3469387755102041" frr="0.0"/>
    <point threshold="0.11911495933816037" far="0.32653061224489793" frr="0.0"/>
    <point threshold="0.12524765256232911" far="0.319047619047619" frr="0.0"/>
    <point threshold="0.1345278433001116" far="0.30612244897959184" frr="0.0"/>
    <point threshold="0.14955855148796798" far="0.2857142857142857" frr="0.0"/>
    <point threshold="0.1570627834897102" far="0.2782312925170068" frr="0.0"/>
    <point threshold="0.16236018511731615" far="0.27108843537414967" frr="0.0"/>
    <point threshold="0.1661585871472762" far="0.2653061224489796" frr="0.0"/>
    <point threshold="0.17841558058715418" far="0.24489795918367346" frr="0.0"/>
    <point threshold="0.19366005357723606" far="0.2302721088435374" frr="0.0"/>
    <point threshold="0.19608556200592817" far="0.22448979591836735" frr="0.0"/>
    <point threshold="0.21381762755598094" far="0.20408163265306123" frr="0.0"/>
    <point threshold="0.22443085443707086" far="0.195578231292517" frr="0.0"/>
    <point threshold="0.23446828707481812" far="0.1836734693877551" frr="0.0"/>
    <point threshold="0.25360175538404434" far="0.16598639455782313" frr="0.0"/>
    <point threshold="0.25655678871531334" far="0.16326530612244897" frr="0.0"/>
    <point threshold="0.27023046183402644" far="0.15034013605442176" frr="0.0"/>
    <point threshold="0.2762865112459168" far="0.14285714285714285" frr="0.0"/>
    <point threshold="0.27691921087467763" far="0.141156462585034" frr="0.0"/>
    <point threshold="0.2918247105072566" far="0.1272108843537415" frr="0.016666666666666666"/>
    <point threshold="0.29674746039780314" far="0.12244897959183673" frr="0.016666666666666666"/>
    <point threshold="0.30044119182456797" far="0.11972789115646258" frr="0.016666666666666666"/>
    <point threshold="0.31876840210412255" far="0.10204081632653061" frr="0.016666666666666666"/>
    <point threshold="0.3190597619176517" far="0.10170068027210884" frr="0.016666666666666666"/>
    <point threshold="0.3326758355448418" far="0.08639455782312926" frr="0.016666666666666666"/>
    <point threshold="0.3381030419614861" far="0.08163265306122448" frr="0.016666666666666666"/>
    <point threshold="0.35143664008530107" far="0.07346938775510205" frr="0.016666666666666666"/>
    <point threshold="0.37108063611745085" far="0.06224489795918367" frr="0.016666666666666666"/>
    <point threshold="0.37332414100636113" far="0.061224489795918366" frr="0.016666666666666666"/>
    <point threshold="0.3875225601526447" far="0.05272108843537415" frr="0.016666666666666666"/>
    <point threshold="0.4044117952569756" far="0.044897959183673466" frr="0.016666666666666666"/>
    <point threshold="0.4103145835521418" far="0.04081632653061224" frr="0.016666666666666666"/>
    <point threshold="0.41917741409850706" far="0.0380952380952381" frr="0.016666666666666666"/>
    <point threshold="0.4286749362452085" far="0.03231292517006803" frr="0.016666666666666666"/>
    <point threshold="0.447890062974381" far="0.027210884353741496" frr="0.016666666666666666"/>
    <point threshold="0.4684197693420587" far="0.02312925170068027" frr="0.016666666666666666"/>
    <point threshold="0.4868794275473079" far="0.02040816326530612" frr="0.016666666666666666"/>
    <point threshold="0.4916191199600995" far="0.019727891156462583" frr="0.016666666666666666"/>
    <point threshold="0.5051565295876709" far="0.016666666666666666" frr="0.016666666666666666"/>
    <point threshold="0.5170045586387566" far="0.013945578231292517" frr="0.016666666666666666"/>
    <point threshold="0.529026872712" far="0.011904761904761904" frr="0.016666666666666666"/>
    <point threshold="0.5450796803194" far="0.01020408163265306" frr="0.016666666666666666"/>
    <point threshold="0.5634692722364861" far="0.008503401360544218" frr="0.016666666666666666"/>
    <point threshold="0.5749473095035245" far="0.007142857142857143" frr="0.016666666666666666"/>
    <point threshold="0.581778604320278" far="0.006122448979591836" frr="0.016666666666666666"/>
    <point threshold="0.5883490242074215" far="0.00510204081632653" frr="0.016666666666666666"/>
    <point threshold="0.6039667924216302" far="0.004421768707482994" frr="0.016666666666666666"/>
    <point threshold="0.6096995206562481" far="0.0037414965986394557" frr="0.016666666666666666"/>
    <point threshold="0.6158599978026174" far="0.003061224489795918" frr="0.016666666666666666"/>
    <point threshold="0.6245385481326716" far="0.002380952380952381" frr="0.016666666666666666"/>
    <point threshold="0.6425150904650908" far="0.0020408163265306124" frr="0.016666666666666666"/>
    <point threshold="0.6529080939295653" far="0.0017006802721088435" frr="0.016666666666666666"/>
    <point threshold="0.6695409485623272" far="0.0013605442176870747" frr="0.016666666666666666"/>
    <point threshold="0.6991150567832091" far="0.0010204081632653062" frr="0.016666666666666666"/>
    <point threshold="0.7025670503832676" far="0.0010204081632653062" frr="0.03333333333333333"/>
    <point threshold="0.7160335856553555" far="0.0010204081632653062" frr="0.05"/>
    <point threshold="0.718327458642593" far="0.0006802721088435374" frr="0.05"/>
    <point threshold="0.7321395893675005" far="0.0006802721088435374" frr="0.06666666666666667"/>
    <point threshold="0.7322414615305664" far="0.0006802721088435374" frr="0.08333333333333333"/>
    <point threshold="0.7457571559187753" far="0.0006802721088435374" frr="0.1"/>
    <point threshold="0.7481569178659393" far="0.0006802721088435374" frr="0.11666666666666667"/>
    <point threshold="0.7556662417847128" far="0.0006802721088435374" frr="0.13333333333333333"/>
    <point threshold="0.760346158690692" far="0.0006802721088435374" frr="0.15"/>
    <point threshold="0.7667501476434743" far="0.0003401360544217687" frr="0.15"/>
    <point threshold="0.7709598621647734" far="0.0003401360544217687" frr="0.16666666666666666"/>
    <point threshold="0.7826256580067718" far="0.0003401360544217687" frr="0.18333333333333332"/>
    <point threshold="0.785690687616409" far="0.0003401360544217687" frr="0.2"/>
    <point threshold="0.7910788514550655" far="0.0003401360544217687" frr="0.21666666666666667"/>
    <point threshold="0.7912163840310381" far="0.0003401360544217687" frr="0.23333333333333334"/>
    <point threshold="0.8045700517845882" far="0.0" frr="0.23333333333333334"/>
    <point threshold="0.8125494578072798" far="0.0" frr="0.25"/>
    <point threshold="0.8204032686150461" far="0.0" frr="0.26666666666666666"/>
    <point threshold="0.8275601008656898" far="0.0" frr="0.2833333333333333"/>
    <point threshold="0.8367928504150759" far="0.0" frr="0.3"/>
    <point threshold="0.8416798216082377" far="0.0" frr="0.31666666666666665"/>
    <point threshold="0.8469405706525176" far="0.0" frr="0.3333333333333333"/>
    <point threshold="0.8526527899150412" far="0.0" frr="0.35"/>
    <point threshold="0.8608586807472361" far="0.0" frr="0.36666666666666664"/>
    <point threshold="0.862975392054383" far="0.0" frr="0.38333333333333336"/>
    <point threshold="0.8649598291410662" far="0.0" frr="0.4"/>
    <point threshold="0.8669944207939196" far="0.0" frr="0.4166666666666667"/>
    <point threshold="0.869426829277575" far="0.0" frr="0.43333333333333335"/>
    <point threshold="0.8696340517497976" far="0.0" frr="0.45"/>
    <point threshold="0.8726480417787487" far="0.0" frr="0.4666666666666667"/>
    <point threshold="0.875718725533754" far="0.0" frr="0.48333333333333334"/>
    <point threshold="0.8828613916745688" far="0.0" frr="0.5"/>
    <point threshold="0.8832437317470279" far="0.0" frr="0.5166666666666667"/>
    <point threshold="0.8839275745460703" far="0.0" frr="0.5333333333333333"/>
    <point threshold="0.891639867858013" far="0.0" frr="0.55"/>
    <point threshold="0.8922918743872599" far="0.0" frr="0.5666666666666667"/>
    <point threshold="0.8929451951445692" far="0.0" frr="0.5833333333333334"/>
    <point threshold="0.8944201591681633" far="0.0" frr="0.6"/>
    <point threshold="0.8949842129429805" far="0.0" frr="0.6166666666666667"/>
    <point threshold="0.8999403812630161" far="0.0" frr="0.6333333333333333"/>
    <point threshold="0.9043718708396281" far="0.0" frr="0.65"/>
    <point threshold="0.9050715222132225" far="0.0" frr="0.6666666666666666"/>
    <point threshold="0.9066953572534798" far="0.0" frr="0.6833333333333333"/>
    <point threshold="0.91120364946508" far="0.0" frr="0.7"/>
    <point threshold="0.916475301493861" far="0.0" frr="0.7166666666666667"/>
    <point threshold="0.9165500519063372" far="0.0" frr="0.7333333333333333"/>
    <point threshold="0.9174480014791527" far="0.0" frr="0.75"/>
    <point threshold="0.9182446545331725" far="0.0" frr="0.7666666666666667"/>
    <point threshold="0.9185584560681315" far="0.0" frr="0.7833333333333333"/>
    <point threshold="0.9189056684086786" far="0.0" frr="0.8"/>
    <point threshold="0.9209094966687283" far="0.0" frr="0.8166666666666667"/>
    <point threshold="0.9267994181424841" far="0.0" frr="0.8333333333333334"/>
    <point threshold="0.9319426840874546" far="0.0" frr="0.85"/>
    <point threshold="0.936658004937556" far="0.0" frr="0.8666666666666667"/>
    <point threshold="0.9378632198511698" far="0.0" frr="0.8833333333333333"/>
    <point threshold="0.9407716069061157" far="0.0" frr="0.9"/>
    <point threshold="0.9421156796270231" far="0.0" frr="0.9166666666666666"/>
    <point threshold="0.9432840900459417" far="0.0" frr="0.9333333333333333"/>
    <point threshold="0.9433879853518873" far="0.0" frr="0.95"/>
    <point threshold="0.9492090552527488" far="0.0" frr="0.9666666666666667"/>
    <point threshold="0.9498704160514789" far="0.0" frr="0.9833333333333333"/>
    <point threshold="0.9534950932440307" far="0.0" frr="1.0"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.9833333333333333"/>
    <point rank="2" rate="0.9833333333333333"/>
    <point rank="3" rate="0.9833333333333333"/>
    <point rank="4" rate="0.9833333333333333"/>
    <point rank="5" rate="0.9833333333333333"/>
    <point rank="6" rate="0.9833333333333333"/>
    <point rank="7" rate="0.9833333333333333"/>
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
    <point rank="31" rate="1.0"/>
    <point rank="32" rate="1.0"/>
    <point rank="33" rate="1.0"/>
    <point rank="34" rate="1.0"/>
    <point rank="35" rate="1.0"/>
    <point rank="36" rate="1.0"/>
    <point rank="37" rate="1.0"/>
    <point rank="38" rate="1.0"/>
    <point rank="39" rate="1.0"/>
    <point rank="40" rate="1.0"/>
    <point rank="41" rate="1.0"/>
    <point rank="42" rate="1.0"/>
    <point rank="43" rate="1.0"/>
    <point rank="44" rate="1.0"/>
    <point rank="45" rate="1.0"/>
    <point rank="46" rate="1.0"/>
    <point rank="47" rate="1.0"/>
    <point rank="48" rate="1.0"/>
    <point rank="49" rate="1.0"/>
    <point rank="50" rate="1.0"/>
  </cmc>
  <histogram>
    <bin low="-0.7957055705802413" high="-0.7519755539846344" genuine="0" impostor="3"/>
    <bin low="-0.7519755539846344" high="-0.7082455373890276" genuine="0" impostor="1"/>
    <bin low="-0.7082455373890276" high="-0.6645155207934209" genuine="0" impostor="0"/>
    <bin low="-0.6645155207934209" high="-0.6207855041978141" genuine="0" impostor="8"/>
    <bin low="-0.6207855041978141" high="-0.5770554876022073" genuine="0" impostor="10"/>
    <bin low="-0.5770554876022073" high="-0.5333254710066004" genuine="0" impostor="14"/>
    <bin low="-0.5333254710066004" high="-0.4895954544109936" genuine="0" impostor="27"/>
    <bin low="-0.4895954544109936" high="-0.4458654378153869" genuine="0" impostor="37"/>
    <bin low="-0.4458654378153869" high="-0.4021354212197801" genuine="0" impostor="55"/>
    <bin low="-0.4021354212197801" high="-0.3584054046241733" genuine="0" impostor="60"/>
    <bin low="-0.3584054046241733" high="-0.31467538802856637" genuine="0" impostor="110"/>
    <bin low="-0.31467538802856637" high="-0.2709453714329596" genuine="0" impostor="103"/>
    <bin low="-0.2709453714329596" high="-0.22721535483735295" genuine="0" impostor="108"/>
    <bin low="-0.22721535483735295" high="-0.183485338241746" genuine="0" impostor="135"/>
    <bin low="-0.183485338241746" high="-0.13975532164613924" genuine="0" impostor="155"/>
    <bin low="-0.13975532164613924" high="-0.09602530505053247" genuine="0" impostor="202"/>
    <bin low="-0.09602530505053247" high="-0.05229528845492559" genuine="0" impostor="190"/>
    <bin low="-0.05229528845492559" high="-0.00856527185931888" genuine="0" impostor="190"/>
    <bin low="-0.00856527185931888" high="0.035164744736288" genuine="0" impostor="212"/>
    <bin low="0.035164744736288" high="0.07889476133189471" genuine="0" impostor="177"/>
    <bin low="0.07889476133189471" high="0.1226247779275016" genuine="0" impostor="197"/>
    <bin low="0.1226247779275016" high="0.16635479452310842" genuine="0" impostor="166"/>
    <bin low="0.16635479452310842" high="0.2100848111187153" genuine="0" impostor="169"/>
    <bin low="0.2100848111187153" high="0.253814827714322" genuine="0" impostor="123"/>
    <bin low="0.253814827714322" high="0.29754484430992867" genuine="1" impostor="130"/>
    <bin low="0.29754484430992867" high="0.34127486090553555" genuine="0" impostor="124"/>
    <bin low="0.34127486090553555" high="0.3850048775011424" genuine="0" impostor="72"/>
    <bin low="0.3850048775011424" high="0.42873489409674925" genuine="0" impostor="67"/>
    <bin low="0.42873489409674925" high="0.4724649106923561" genuine="0" impostor="27"/>
    <bin low="0.4724649106923561" high="0.5161949272879628" genuine="0" impostor="25"/>
    <bin low="0.5161949272879628" high="0.5599249438835695" genuine="0" impostor="16"/>
    <bin low="0.5599249438835695" high="0.6036549604791763" genuine="0" impostor="13"/>
    <bin low="0.6036549604791763" high="0.6473849770747833" genuine="0" impostor="8"/>
    <bin low="0.6473849770747833" high="0.6911149936703901" genuine="0" impostor="2"/>
    <bin low="0.6911149936703901" high="0.7348450102659967" genuine="4" impostor="2"/>
    <bin low="0.7348450102659967" high="0.7785750268616036" genuine="5" impostor="1"/>
    <bin low="0.7785750268616036" high="0.8223050434572103" genuine="6" impostor="1"/>
    <bin low="0.8223050434572103" high="0.8660350600528172" genuine="8" impostor="0"/>
    <bin low="0.8660350600528172" high="0.909765076648424" genuine="17" impostor="0"/>
    <bin low="0.909765076648424" high="0.9534950932440307" genuine="19" impostor="0"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="2" reference="30" score="0.8045700517845882"/>
    <pair genuine="false" test="9" reference="28" score="0.7667501476434743"/>
    <pair genuine="false" test="41" reference="5" score="0.718327458642593"/>
    <pair genuine="false" test="40" reference="5" score="0.6991150567832091"/>
    <pair genuine="false" test="8" reference="28" score="0.6695409485623272"/>
    <pair genuine="false" test="32" reference="19" score="0.6529080939295653"/>
    <pair genuine="true" test="2" reference="21" score="0.2918247105072566"/>
    <pair genuine="true" test="54" reference="47" score="0.7025670503832676"/>
    <pair genuine="true" test="8" reference="24" score="0.7160335856553555"/>
    <pair genuine="true" test="55" reference="47" score="0.7321395893675005"/>
    <pair genuine="true" test="17" reference="28" score="0.7322414615305664"/>
    <pair genuine="true" test="31" reference="35" score="0.7457571559187753"/>
  </extremes>
  <references>
    <reference image="distractor/1" subject="distractor/1" outcome="ok"/>
    <reference image="distractor/2" subject="distractor/2" outcome="ok"/>
    <reference image="distractor/3" subject="distractor/3" outcome="ok"/>
    <reference image="distractor/4" subject="distractor/4" outcome="ok"/>
    <reference image="distractor/5" subject="distractor/5" outcome="ok"/>
    <reference image="distractor/6" subject="distractor/6" outcome="ok"/>
    <reference image="distractor/7" subject="distractor/7" outcome="ok"/>
    <reference image="distractor/8" subject="distractor/8" outcome="ok"/>
    <reference image="distractor/9" subject="distractor/9" outcome="ok"/>
    <reference image="distractor/10" subject="distractor/10" outcome="ok"/>
    <reference image="distractor/11" subject="distractor/11" outcome="ok"/>
    <reference image="distractor/12" subject="distractor/12" outcome="ok"/>
    <reference image="distractor/13" subject="distractor/13" outcome="ok"/>
    <reference image="distractor/14" subject="distractor/14" outcome="ok"/>
    <reference image="distractor/15" subject="distractor/15" outcome="ok"/>
    <reference image="distractor/16" subject="distractor/16" outcome="ok"/>
    <reference image="distractor/17" subject="distractor/17" outcome="ok"/>
    <reference image="distractor/18" subject="distractor/18" outcome="ok"/>
    <reference image="distractor/19" subject="distractor/19" outcome="ok"/>
    <reference image="distractor/20" subject="distractor/20" outcome="ok"/>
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
    <test image="14.jpg" subject="p4" outcome="false-accept">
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
    <test image="25.jpg" subject="p8" outcome="success">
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
    <test image="62.jpg" subject="p20" outcome="false-accept">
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
    <operating-point rates="per-pair" far-max="0.1" threshold="0.7008410535832383" digits="4" far="0.0010204081632653062" frr="0.016666666666666666" fmr="0.0010204081632653062" fnmr="0.016666666666666666" false-accepts="3" impostor-trials="2940" false-rejects="1" genuine-trials="60" far-low="0.00019692949255301073" far-high="0.003098290612406949" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="2097.141770235554" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="0.7008410535832383" digits="4" far="0.0010204081632653062" frr="0.016666666666666666" fmr="0.0010204081632653062" fnmr="0.016666666666666666" false-accepts="3" impostor-trials="2940" false-rejects="1" genuine-trials="60" far-low="0.00019692949255301073" far-high="0.003098290612406949" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="2097.141770235554" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.001" threshold="0.7252335240050467" digits="4" far="0.0006802721088435374" frr="0.05" fmr="0.0006802721088435374" fnmr="0.05" false-accepts="2" impostor-trials="2940" false-rejects="3" genuine-trials="60" far-low="7.329148747459158e-05" far-high="0.0025826275489146894" frr-low="0.007835024443667793" frr-high="0.15673746704263816" effective-trials="2097.141770235554" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="open-set" far-max="0.2" threshold="0.7008" digits="6" far="0.04081632653061225" frr="0.01666666666666672" false-accepts="3" impostor-trials="2940" false-rejects="1" genuine-trials="60" far-low="0.007847005664546679" far-high="0.11672970032182492" frr-low="0.00015894669511884452" frr-high="0.10765507904723427" effective-trials="2097.141770235554" gallery="40" basis="measured" confidence="0.95" origin="proved"/>
  <measured rates="open-set" far-max="0.2" threshold="0.5912552789131609" digits="4" far="0.19302721088435368" frr="0.01666666666666672" false-accepts="15" impostor-trials="2940" false-rejects="1" genuine-trials="60" far-low="0.08531863363409886" far-high="0.3320253885552622" frr-low="0.00015894669511884452" frr-high="0.10765507904723427" effective-trials="1178.8850844671142" gallery="40" basis="measured" confidence="0.95" origin="measured"/>
</result>
